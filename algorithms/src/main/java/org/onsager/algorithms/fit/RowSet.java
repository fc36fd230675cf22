package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.path.PathStart;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.refine.Conditioning;
import org.onsager.algorithms.refine.RefinedSession;
import org.onsager.algorithms.refine.Refinement;
import org.onsager.algorithms.risk.PenaltyCurvature;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.spectral.HatSpectrum;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Risk;

/** Rows in memory, with the matrix that a solver sees. */
final class RowSet implements LocalSet {
  private final Estimator estimator;
  private final Samples rows;
  private final Standardization standardization;
  private final Matrix matrix;
  private final double constant;
  private final Conditioning conditioning;

  /** The rows are on their original scale, with positive weights that sum to 1. */
  RowSet(Estimator estimator, Samples rows, Standardization standardization) {
    this.estimator = estimator;
    this.rows = rows;
    this.standardization = standardization;
    this.matrix = standardization.design(rows.features());
    this.conditioning = new Conditioning(matrix, rows.weights(), estimator.algebra());
    this.constant = standardization.hasIntercept() ? BestConstant.of(estimator.loss(), rows) : 0;
  }

  @Override
  public Samples rows() {
    return rows;
  }

  @Override
  public Penalty penalty(Regularizer shape) {
    return estimator.penalty(shape, standardization);
  }

  @Override
  public Optional<double[]> refit(Regularizer penalty, double[] coefficients) {
    Problem whole = problem(penalty);
    int[] support =
        Vectors.where(
            coefficients.length, j -> coefficients[j] != 0 || whole.penalty().factor(j) == 0);
    if (support.length == 0 || support.length > rows.rows()) {
      return Optional.of(coefficients).filter(unused -> support.length == 0);
    }
    Penalty ungrouped =
        whole.penalty().select(support).withGroups(IntStream.range(0, support.length).toArray());
    Problem part =
        new Problem(
            matrix.selectColumns(support),
            rows.labels(),
            rows.weights(),
            rows.offsets(),
            estimator.loss(),
            ungrouped,
            Vectors.select(coefficients, support));
    return Optional.of(estimator.open(part).solve(0))
        .filter(Solution::converged)
        .map(
            solution ->
                Vectors.spread(solution.last().coefficients(), support, coefficients.length));
  }

  @Override
  public Function<double[][], Risk> scorer(
      Metric metric, int[] indices, double[] weights, double[] counts, Optional<int[]> groups) {
    return new Scorer(estimator.loss(), metric)
        .on(Vectors.select(rows.labels(), indices), weights, counts, groups)
        .compose(links -> links[0]);
  }

  @Override
  public double[][] links(double[] coefficients) {
    return new double[][] {
      Vectors.plus(matrix.times(coefficients, estimator.algebra()), 1, rows.offsets())
    };
  }

  @Override
  public HatSpectrum hatSpectrum(Regularizer penalty, Fit fit) {
    Problem problem = problem(penalty);
    LinearAlgebra algebra = estimator.algebra();
    double[] x = fit.solution().optimum().coefficients();
    Problem.RowDerivatives local = problem.derivativesAt(links(x)[0]);
    return new HatSpectrum(
        matrix,
        new double[][] {Vectors.product(rows.weights(), local.curvatures())},
        PenaltyCurvature.of(problem, matrix, fit.lambda(), x, local.slopes(), algebra),
        standardization.hasIntercept(),
        algebra);
  }

  @Override
  public SingleRows singleRows(Regularizer penalty, Metric metric, Shortcuts shortcuts) {
    PathInfluences whole = new PathInfluences(this, penalty, metric, estimator);
    return ThinnedRows.of(estimator, this, whole, penalty, metric, shortcuts).orElse(whole);
  }

  @Override
  public List<StandardErrors> standardErrors(
      Regularizer penalty, Fit fit, Samples given, Optional<Errors> kind) {
    return Covariance.standardErrors(
            problem(penalty), standardization, given, rows.counts(), kind, fit, estimator.algebra())
        .stream()
        .toList();
  }

  @Override
  public boolean isIllConditioned(Regularizer penalty, double lambda) {
    Problem problem = problem(penalty);
    return conditioning.isPoor(problem.penalty(), lambda, Refinement.suits(problem));
  }

  Problem problem(Regularizer penalty) {
    return new Problem(
        matrix,
        rows.labels(),
        rows.weights(),
        rows.offsets(),
        estimator.loss(),
        estimator.penalty(penalty, standardization),
        origin(penalty));
  }

  @Override
  public Standardization standardization() {
    return standardization;
  }

  @Override
  public double[] origin(Regularizer penalty) {
    return standardization.withConstant(
        estimator.penalty(penalty, standardization).origin(), constant);
  }

  @Override
  public PathStart pathStart(Regularizer penalty) {
    return PathStart.of(problem(penalty), estimator::open, estimator.algebra());
  }

  @Override
  public double balance(Regularizer penalty) {
    return PathStart.balance(problem(penalty), estimator.algebra());
  }

  @Override
  public Solver.Session open(Regularizer penalty, double[] start, Shortcuts shortcuts) {
    return shortcuts.open(
        estimator.control(),
        rows.rows(),
        control ->
            new RefinedSession(
                estimator.solver(),
                control,
                problem(penalty).startingAt(start),
                conditioning,
                estimator.algebra()));
  }
}
