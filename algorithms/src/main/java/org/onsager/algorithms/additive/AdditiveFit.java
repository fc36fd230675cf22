package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.CodedColumn;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.scorer.model.TermAxis;

/** One fit to some rows, which gains its pairs in rounds. */
final class AdditiveFit {
  /**
   * Updates of the variances: at first, while steps gather, and after new pairs. More change the
   * test loss by under 0.1%.
   */
  private static final int FIRST_UPDATES = 7;

  private static final int STEP_UPDATES = 30;
  private static final int LATER_UPDATES = 3;

  /** Steps of the coefficients between updates, and after the last. */
  private static final int STEPS_BETWEEN = 4;

  private static final int STEPS_AFTER = 15;
  private static final int MAX_STEPS = 2000;

  /**
   * The final decrement over φ. No prediction is then further than its root, in standard errors,
   * from the optimum's.
   */
  private static final double TOLERANCE = 1e-3;

  /** Noise is taken to have at least this share of the labels' variance. */
  private static final double MIN_NOISE = 1e-8;

  /** The share of the curvature that may move while old Gram matrices still guide the steps. */
  private static final double STALE = 0.15;

  private final Sums sums;
  private final Likelihood likelihood;
  private final Resolution resolution;
  private final LinearAlgebra algebra;
  private final Posterior posterior;
  private final Variances variances;
  private final double caution;
  private final double constantNoise;
  private Lbfgs descent;

  private double dispersion;

  /**
   * Fits the inputs' own terms. The dispersion is multiplied by the caution, as if the rows were so
   * many times fewer.
   */
  AdditiveFit(
      Sums sums,
      List<CodedInput> inputs,
      Resolution resolution,
      double caution,
      LinearAlgebra algebra) {
    this.sums = sums;
    this.likelihood = sums.atHand();
    this.resolution = resolution;
    this.caution = caution;
    this.algebra = algebra;
    int outputs = likelihood.outputs();
    CodedMatrix ones =
        new CodedMatrix(new CodedColumn(new char[likelihood.weights().length], new float[0], 1));
    Sums.Point start = sums.at(List.of(), new double[outputs][0][]);
    Sums.Histogram total = new Sums.Histogram(Sums.Summand.CURVATURE, 0, List.of(), ones);
    double curvature = start.histograms(List.of(total)).get(0).get()[0];
    double noise = likelihood.dispersion(start.noise(), 0);
    this.constantNoise = Range.POSITIVE.contains(noise) ? noise : 1;
    this.dispersion = caution * constantNoise;
    double spread = constantNoise * sums.size() / curvature;
    this.variances = new Variances(likelihood.hasUnits() && Double.isFinite(spread) ? spread : 1);
    List<Term> terms = new ArrayList<>();

    terms.add(new Term(List.of(), ones, Basis.CONSTANT, outputs, 1e4 * variances.unit()));
    inputs.forEach(
        input ->
            terms.add(
                new Term(
                    List.of(input),
                    new CodedMatrix(input.column()),
                    input.basis(),
                    outputs,
                    0.3 * variances.unit() / inputs.size())));
    this.posterior = new Posterior(sums, terms, algebra);
    this.descent = new Lbfgs(posterior);
    learn(FIRST_UPDATES);
    if (inputs.stream().anyMatch(input -> input.axis().shape() == TermAxis.Shape.STEPS)) {
      terms.forEach(term -> Arrays.fill(term.sparsity, 0.05));
      learn(STEP_UPDATES);
    }
  }

  /**
   * Takes over the first terms of another fit, which is then spent, and fits them to these rows.
   */
  AdditiveFit(AdditiveFit earlier, int terms, Sums sums) {
    this.sums = sums;
    this.likelihood = sums.atHand();
    this.resolution = earlier.resolution;
    this.caution = earlier.caution;
    this.algebra = earlier.algebra;
    this.constantNoise = earlier.constantNoise;
    this.dispersion = earlier.dispersion;
    this.variances = earlier.variances;
    this.posterior = new Posterior(sums, earlier.posterior.terms().subList(0, terms), algebra);
    this.descent = new Lbfgs(posterior);
    learn(LATER_UPDATES);
  }

  /** How many terms there are, with the intercept. */
  int terms() {
    return posterior.terms().size();
  }

  private void learn(int updates) {
    for (int update = 0; update < updates; update++) {
      descend(STEPS_BETWEEN);
      measureFreedoms();
      double noise =
          likelihood.dispersion(
              descent.point().rows().noise(),
              Vectors.sum(posterior.gather(term -> term.freedoms))
                  / likelihood.outputs()
                  / sums.size());
      dispersion =
          Double.isFinite(noise)
              ? caution * Math.max(MIN_NOISE * constantNoise, noise)
              : dispersion;
      IntStream.range(0, likelihood.outputs()).forEach(k -> variances.update(posterior.terms(), k));
    }
    descend(STEPS_AFTER);
  }

  private void descend(int steps) {
    posterior.factor(descent.point().rows(), dispersion, STALE);
    descent.descend(dispersion, steps);
  }

  private void measureFreedoms() {
    algebra.forEach(posterior.blocks().size(), b -> posterior.blocks().get(b).measureFreedoms());
  }

  /** Adds a round of pairs, up to so many in all. False if none was worth adding. */
  boolean addPairs(int most) {
    int room = most - (int) posterior.terms().stream().filter(Term::isPair).count();
    if (room == 0) {
      return false;
    }
    Map<Term, Double> strengths = new LinkedHashMap<>();
    for (double[][] tables : posterior.tables(descent.point().coefficients())) {
      double[][] moments = sums.moments(posterior.terms(), tables);
      for (int t = 0; t < moments.length; t++) {
        strengths.merge(posterior.terms().get(t), moments[t][1] * moments[t][1], Double::sum);
      }
    }
    List<Term> chosen =
        new PairScreen(
                descent.point().rows(),
                likelihood.outputs(),
                dispersion,
                resolution.directions(),
                algebra)
            .choose(strengths, room);
    if (!chosen.isEmpty()) {
      chosen.forEach(pair -> posterior.add(List.of(pair)));
      descent = new Lbfgs(posterior);
      learn(LATER_UPDATES);
    }
    return !chosen.isEmpty();
  }

  private List<Rises> rises() {
    return posterior.terms().stream()
        .filter(term -> term.inputs.size() == 1 && term.inputs.get(0).direction() != 0)
        .map(term -> new Rises(term.inputs.get(0), posterior.terms()))
        .toList();
  }

  /** The variances are those that were learned without the constraints. */
  private Monotone.Optimum constrained(double tolerance, int steps) {
    return new Monotone(posterior, rises(), 1e-7 * Math.sqrt(variances.unit()), algebra)
        .from(descent.point().coefficients(), tolerance, steps);
  }

  /** Near enough to the optimum to be scored. */
  Sums.Point point() {
    return (rises().isEmpty()
            ? descent.point()
            : posterior.at(constrained(dispersion, STEPS_AFTER).coefficients()))
        .rows();
  }

  /** Solves to the final tolerance under the variances as they now are. */
  AdditiveSolution finish() {
    double rows = sums.size();
    double tolerance = Math.max(TOLERANCE * dispersion, 1e-12 * rows * constantNoise);
    // The standard errors come from these factors, so they take the curvatures as they are.
    posterior.factor(descent.point().rows(), dispersion, 0);
    double decrement = descent.descend(tolerance, MAX_STEPS);
    Posterior.Point point = descent.point();
    List<Rises> rises = rises();
    if (!rises.isEmpty()) {
      Monotone.Optimum optimum = constrained(tolerance, MAX_STEPS);
      decrement = optimum.decrement();
      point = posterior.at(optimum.coefficients());
    }
    if (!(decrement <= tolerance)) {
      throw NoAnswerException.of(
          "The additive fit did not converge in %s passes. Check the target's values and any"
              + " offset, or fit no pairs.",
          posterior.passes());
    }
    measureFreedoms();
    return new AdditiveSolution(
        new Tables(posterior, sums, dispersion, algebra).of(point, rises),
        posterior.value(point) / rows,
        posterior.passes(),
        Math.sqrt(Math.max(0, decrement) / (dispersion * rows)));
  }
}
