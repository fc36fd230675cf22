package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.passing.BayesPassing;
import org.onsager.core.Memory;
import org.onsager.core.expectation.Degeneracy;
import org.onsager.core.expectation.TestError;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.FeatureMap;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.ReplicaEquations;

/**
 * One draw from a setting: the signal x₀, and the problem that its labels pose. An intercept is the
 * problem's last column.
 *
 * @param variances those of the columns, ω
 * @param onTestRows for features, how the predictions of an estimate lie beside the true ones
 */
record Instance(
    Plan plan,
    Setting setting,
    double[] signal,
    double[] variances,
    Problem problem,
    Optional<Function<double[], Overlaps>> onTestRows) {
  /** Where recovery can be exact, a smaller relative mse is the solver's tolerance and rounding. */
  private static final double RECOVERED = 1e-9;

  static Instance draw(Plan plan, Setting setting, SplittableRandom random, LinearAlgebra algebra) {
    int columns = plan.columns();
    Ensemble ensemble = setting.ensemble();
    double[] variances =
        ensemble
            .columnVariances()
            .map(law -> law.ofColumns(columns))
            .orElseGet(() -> Vectors.filled(columns, 1));
    Optional<FeatureMap> features = ensemble.featureMap();
    if (features.isPresent()) {
      double[] signal = setting.prior().draw(features.get().inputs(columns), random.split());
      Function<double[][], Matrix> map = features.get().draw(columns, random.split(), algebra);
      FeatureRows training = FeatureRows.draw(plan.rows(), map, signal, random.split(), algebra);
      FeatureRows test =
          FeatureRows.draw(FeatureRows.testRows(columns), map, signal, random.split(), algebra);
      return new Instance(
          plan,
          setting,
          signal,
          variances,
          labelled(training.features(), training.truths(), setting, random.split()),
          Optional.of(coefficients -> test.overlaps(coefficients, algebra)));
    }
    double[] signal = setting.prior().draw(columns, random.split());
    ensemble
        .columnVariances()
        .ifPresent(
            law -> Arrays.setAll(signal, j -> Math.sqrt(law.signal(variances[j])) * signal[j]));
    Operator design =
        plan.footprint().explicit()
            ? ensemble.drawMatrix(plan.rows(), columns, random.split(), algebra)
            : ensemble.drawOperator(plan.rows(), columns, random.split()).orElseThrow();
    SplittableRandom noise = random.split();
    Optional<Clusters> clusters = setting.teacher().clusters();
    if (clusters.isPresent()) {
      double[] centre =
          Vectors.scaled(plan.gain() / (2 * columns), Vectors.product(variances, signal));
      return new Instance(
          plan,
          setting,
          signal,
          variances,
          aroundCentres(design.toMatrix(algebra), centre, clusters.get(), setting, noise),
          Optional.empty());
    }
    return new Instance(
        plan,
        setting,
        signal,
        variances,
        labelled(design, design.times(signal, algebra), setting, noise),
        Optional.empty());
  }

  private static Problem labelled(
      Operator design, double[] truths, Setting setting, SplittableRandom noise) {
    double[] labels = Vectors.of(truths.length, i -> setting.teacher().draw(truths[i], noise));
    return Problem.of(design, labels, setting.loss(), setting.penalty());
  }

  private static Problem aroundCentres(
      Matrix scatter,
      double[] centre,
      Clusters clusters,
      Setting setting,
      SplittableRandom random) {
    int rows = scatter.rows();
    double[] labels = Vectors.of(rows, i -> random.nextDouble() < clusters.share() ? 1 : -1);
    double[][] columns = new double[centre.length + (clusters.intercept() ? 1 : 0)][];
    Arrays.setAll(
        columns,
        j ->
            j < centre.length
                ? Vectors.plus(scatter.column(j), centre[j], labels)
                : Vectors.filled(rows, 1));
    Penalty penalty =
        new Penalty(setting.penalty(), Vectors.of(columns.length, j -> j < centre.length ? 1 : 0));
    return new Problem(
        DenseMatrix.wrapColumns(rows, columns),
        labels,
        Vectors.filled(rows, 1),
        new double[rows],
        setting.loss(),
        penalty,
        penalty.origin());
  }

  /** The same data, for another loss and penalty. */
  Instance forStudent(Setting other) {
    Penalty penalty =
        new Penalty(other.penalty(), Vectors.of(problem.columns(), problem.penalty()::factor));
    return new Instance(
        plan,
        other,
        signal,
        variances,
        new Problem(
            problem.design(),
            problem.labels(),
            problem.weights(),
            problem.offsets(),
            other.loss(),
            penalty,
            penalty.origin()),
        onTestRows);
  }

  Measurement ofIterate(double[] coefficients) {
    return measure(
        coefficients, false, OptionalDouble.empty(), OptionalDouble.empty(), this::testError);
  }

  Measurement ofOptimum(Candidate optimum, double lambda) {
    double[] coefficients = optimum.coefficients();
    double loss = optimum.objective() - lambda * problem.penalty().value(coefficients);
    // Under a smooth loss, a penalty that bends the fit leaves coefficients that are tiny but real.
    boolean mayBeExact =
        setting.loss().derivatives().isEmpty()
            || plan.lambda() <= ReplicaEquations.VANISHING
            || Uniqueness.isSlack(problem, coefficients);
    return measure(
        coefficients,
        mayBeExact && Degeneracy.noiselessShare(setting.teacher()) > 0,
        OptionalDouble.of(loss / problem.rows()),
        OptionalDouble.of((plan.lambda() == lambda ? optimum.objective() : loss) / plan.columns()),
        this::testError);
  }

  Measurement ofFiltered(double[] coefficients, double meanLoss) {
    return measure(
        coefficients, false, OptionalDouble.of(meanLoss), OptionalDouble.empty(), this::testError);
  }

  /** Labels that cannot tell x₀ from −x₀ leave the sign open, so the nearer of the two counts. */
  Measurement ofPosterior(BayesPassing.Belief belief) {
    boolean mirrored =
        Overlaps.of(whitened(signal), whitened(belief.mean())).m() < 0
            && Degeneracy.isEven(setting.teacher(), plan.gain() * setting.prior().secondMoment());
    return measure(
        Vectors.scaled(mirrored ? -1 : 1, belief.mean()),
        belief.uncertainty() < 1e-14 * setting.prior().secondMoment(),
        OptionalDouble.empty(),
        OptionalDouble.empty(),
        seen ->
            TestError.ofPosterior(
                setting.teacher(), seen, plan.gain(), plan.gain() * belief.uncertainty()));
  }

  private Measurement measure(
      double[] coefficients,
      boolean mayBeExact,
      OptionalDouble trainLoss,
      OptionalDouble objective,
      ToDoubleFunction<Overlaps> testError) {
    Overlaps overlaps =
        onTestRows.isPresent() ? apart(coefficients) : Overlaps.of(signal, coefficients);
    if (mayBeExact && overlaps.mse() < RECOVERED * overlaps.rho()) {
      overlaps =
          new Overlaps(
              overlaps.rho(),
              overlaps.m(),
              overlaps.q(),
              overlaps.mse(),
              Overlaps.of(signal, signal).support());
    }
    Overlaps seen =
        onTestRows.isPresent()
            ? onTestRows.get().apply(coefficients)
            : setting.ensemble().columnVariances().isEmpty()
                ? overlaps
                : Overlaps.of(whitened(signal), whitened(coefficients));
    Optional<Clusters> clusters = setting.teacher().clusters();
    double intercept = coefficients.length > plan.columns() ? coefficients[plan.columns()] : 0;
    Optional<Clusters.Boundary> boundary =
        clusters.map(
            classes ->
                TestError.boundary(seen, intercept, setting.loss().classBoundary(), plan.gain()));
    double error =
        boundary.isPresent()
            ? TestError.of(clusters.orElseThrow(), boundary.get())
            : testError.applyAsDouble(seen);
    return Measurement.of(new Observables(overlaps, error, trainLoss, objective), boundary);
  }

  private Overlaps apart(double[] coefficients) {
    Overlaps own = Overlaps.of(coefficients, coefficients);
    return Overlaps.apart(Overlaps.of(signal, signal).rho(), own.q(), own.support());
  }

  private double[] whitened(double[] coefficients) {
    return Vectors.of(signal.length, j -> Math.sqrt(variances[j]) * coefficients[j]);
  }

  /** Whether the thread is wanted, and a matrix-free operator has room for another iteration. */
  boolean mayGoOn() {
    Footprint footprint = plan.footprint();
    double held = problem.design() instanceof Factored operator ? operator.heldBytes() : 0;
    return !Thread.currentThread().isInterrupted()
        && (footprint.growth() == 0
            || Memory.fits(footprint.working() + held + footprint.growth()));
  }

  private double testError(Overlaps overlaps) {
    return TestError.of(setting.teacher(), Optional.of(setting.loss()), overlaps, plan.gain());
  }
}
