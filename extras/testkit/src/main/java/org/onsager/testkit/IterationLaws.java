package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;

/** The laws of a filter that iterates. Those about g(σ) are for a fixed filter only. */
record IterationLaws(IterativeFilter filter, Context context) {
  private static final int TRIALS = 20;
  private static final int LONG_RUN = 2048;

  /** Eigenvalues at step 1, from 0 to the top that the default step allows. */
  private static final double[] SPECTRUM =
      Vectors.of(61, k -> k == 60 ? 0 : IterativeFilter.STEP_SHARE * Math.pow(10, -k * k / 400.0));

  List<Law> all() {
    List<Law> laws = new ArrayList<>();
    laws.add(law("tends to the inverse", this::solves));
    laws.add(law("arguments unchanged", this::leavesArraysAlone));
    laws.add(lambdaFalls(filter));
    if (filter.isFixed()) {
      laws.add(law("iteration equals its filter", this::equalsItsFilter));
      laws.add(law("residual", this::residualMatchesGain));
      laws.add(Law.forAll("bounded", 1, random -> "step 1", input -> isBounded()));
    }
    if (filter.takesAnySmoothLoss()) {
      laws.add(law("any smooth loss", this::descendsASmoothLoss));
    }
    laws.add(
        law(
            "specification",
            problem ->
                Expect.same(
                    "the rebuilt iterate",
                    iterate(
                        (IterativeFilter) Expect.rebuilt(SpectralFilter.KIND, filter, context),
                        problem),
                    iterate(filter, problem))));
    return List.copyOf(laws);
  }

  private static Law law(String name, Consumer<Quadratic> property) {
    return Law.forAll(name, TRIALS, Quadratic::draw, property);
  }

  static double[] after(int iterations, Supplier<double[]> iterates) {
    return Stream.generate(iterates).skip(iterations - 1L).findFirst().orElseThrow();
  }

  private static double[] iterate(IterativeFilter filter, Quadratic problem) {
    return after(problem.iterations(), filter.iterates(problem, problem.step(), problem.origin()));
  }

  private double[] gains(Quadratic problem) {
    return after(
        problem.iterations(),
        FilterValues.gains(filter, problem.step(), problem.system().values()));
  }

  private void equalsItsFilter(Quadratic problem) {
    Expect.same("the iterate", iterate(filter, problem), problem.filtered(gains(problem)));
  }

  private void residualMatchesGain(Quadratic problem) {
    double[] eigenvalues = problem.system().values();
    double[] gains = gains(problem);
    Expect.same(
        "the residual",
        after(problem.iterations(), FilterValues.residuals(filter, problem.step(), eigenvalues)),
        Vectors.of(gains.length, k -> 1 - eigenvalues[k] * gains[k]));
  }

  private void solves(Quadratic problem) {
    expectDescent(problem, problem);
  }

  /**
   * The gradient of Σ log cosh along each eigenvector, which bends no more than the quadratic does.
   */
  private void descendsASmoothLoss(Quadratic problem) {
    double[] curvatures = problem.system().values();
    expectDescent(
        problem,
        new Landscape() {
          @Override
          public double[] gradient(double[] point) {
            return Vectors.of(
                point.length, k -> curvatures[k] * Math.tanh(point[k] - problem.target()[k]));
          }

          @Override
          public double[] curvature(double[] direction) {
            throw new AssertionError("it asks for the curvature, which only a quadratic loss has");
          }

          @Override
          public double dot(double[] a, double[] b) {
            return problem.dot(a, b);
          }
        });
  }

  private void expectDescent(Quadratic problem, Landscape landscape) {
    double[] last = after(LONG_RUN, filter.iterates(landscape, problem.step(), problem.origin()));
    double share =
        Vectors.norm(landscape.gradient(last)) / Vectors.norm(landscape.gradient(problem.origin()));
    Expect.that(
        share <= 0.05,
        "after {} iterations the gradient is still {} of the first",
        LONG_RUN,
        share);
  }

  static Law lambdaFalls(IterativeFilter filter) {
    return Law.forAll(
        "lambda falls",
        1000,
        random -> random.nextInt(1, random.nextBoolean() ? 20 : 1_000_000),
        iterations -> lambdaFalls(filter, iterations));
  }

  private static void lambdaFalls(IterativeFilter filter, int iterations) {
    double now = filter.lambda(iterations);
    double next = filter.lambda(iterations + 1);
    Expect.that(
        Double.isFinite(now) && now > next && next > 0, "lambda goes from {} to {}", now, next);
  }

  /**
   * The constants F₀ = sup |r| and E = sup λ|g| are finite. A λ of the wrong order makes the second
   * grow with t.
   */
  private void isBounded() {
    Supplier<double[]> residuals = FilterValues.residuals(filter, 1, SPECTRUM);
    Supplier<double[]> gains = FilterValues.gains(filter, 1, SPECTRUM);
    double early = 0;
    for (int t = 1; t <= LONG_RUN; t++) {
      double residual = Vectors.largest(residuals.get());
      Expect.that(
          residual <= DirectLaws.LARGEST_RESIDUAL,
          "the residual reaches {} at iteration {}",
          residual,
          t);
      double gain = filter.lambda(t) * Vectors.largest(gains.get());
      early = 4 * t <= LONG_RUN ? Math.max(early, gain) : early;
      Expect.that(
          gain <= 3 * early,
          "lambda times the gain grows from {} to {} by iteration {}",
          early,
          gain,
          t);
    }
  }

  /**
   * Callers cache by the identity of an array, so none that has changed hands may be written to
   * again.
   */
  private void leavesArraysAlone(Quadratic problem) {
    List<double[][]> shared = new ArrayList<>();
    UnaryOperator<double[]> watch =
        array -> {
          shared.add(new double[][] {array, array.clone()});
          return array;
        };
    Landscape watched =
        new Landscape() {
          @Override
          public double[] gradient(double[] point) {
            return watch.apply(problem.gradient(watch.apply(point)));
          }

          @Override
          public double[] curvature(double[] direction) {
            return watch.apply(problem.curvature(watch.apply(direction)));
          }

          @Override
          public double dot(double[] a, double[] b) {
            return problem.dot(watch.apply(a), watch.apply(b));
          }
        };
    Supplier<double[]> iterates =
        filter.iterates(watched, problem.step(), watch.apply(problem.origin()));
    after(problem.iterations() + 1, () -> watch.apply(iterates.get()));
    shared.forEach(
        pair ->
            Expect.that(
                Arrays.equals(pair[0], pair[1]),
                "it changed the origin, an earlier iterate, or an array that the landscape has"
                    + " seen"));
  }
}
