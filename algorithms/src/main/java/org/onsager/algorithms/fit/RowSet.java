package org.onsager.algorithms.fit;

import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Matrix;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;

/** Rows in memory, with the matrix that a solver sees. */
final class RowSet implements TrainingSet {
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

  Samples rows() {
    return rows;
  }

  Conditioning conditioning() {
    return conditioning;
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
    return PathStart.of(problem(penalty), estimator);
  }

  @Override
  public double balance(Regularizer penalty) {
    return PathStart.balance(problem(penalty), estimator.algebra());
  }

  @Override
  public Solver.Session open(Regularizer penalty, double[] start) {
    return new RefinedSession(estimator, problem(penalty).startingAt(start), conditioning);
  }
}
