package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.algorithms.risk.PenaltyCurvature;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.validation.Influence;

/**
 * One Newton step towards each row's links in the fit without it: Δ = (I − RG)⁻¹Rg, where g and G
 * are the row's slopes and its block of curvatures, and R = w·aᵀH⁻¹a has an entry for each pair of
 * outputs. Seen along its own step, a row has one link, and so an {@link Influence} as under a
 * scalar loss.
 */
public final class JointInfluence {
  /** Keeps a Hessian with a flat direction, such as a shift of all classes, invertible. */
  private static final double RIDGE = 1e-11;

  private static final int BLOCK_ROWS = 2048;

  private final JointObjective objective;
  private final double[][] links;
  private final double[][] directions;
  private final Influence influence;

  /** At an optimum for this λ. */
  public JointInfluence(
      JointObjective objective, Penalty penalty, double lambda, double[] optimum) {
    JointObjective.JointPoint point = objective.at(optimum);
    int outputs = objective.outputs;
    int rows = objective.rows.rows();
    this.objective = objective;
    this.links = point.links;
    this.directions = new double[outputs][rows];
    this.influence =
        new Influence(new double[rows], new double[rows], new double[rows], new double[rows]);
    PenaltyCurvature curvature = point.curvatureOf(penalty, lambda);
    double[][] bends = new double[ColumnPairs.count(outputs)][];
    for (int k = 0; k < outputs; k++) {
      for (int l = 0; l <= k; l++) {
        bends[ColumnPairs.index(k, l)] = point.local.curvatures(k, l);
      }
    }
    double[][] forms =
        forms(
            curvature.free(),
            curvature.factorWith(point.hessian().block(curvature.free()), RIDGE, objective.algebra),
            bends[0]);
    double[][] slopes = point.local.slopes();
    objective.algebra.forEach(
        (rows + BLOCK_ROWS - 1) / BLOCK_ROWS,
        block -> {
          RowStep step = new RowStep(forms, bends, slopes, objective.algebra);
          for (int i = block * BLOCK_ROWS; i < Math.min(rows, (block + 1) * BLOCK_ROWS); i++) {
            step.solve(i, objective.rows.weights()[i] / objective.rows.counts()[i]);
            project(i, step, slopes, bends[0][i]);
          }
        });
  }

  /** aᵢᵀH⁻¹aᵢ by the {@linkplain ColumnPairs#index pair} of outputs, and then by row. */
  private double[][] forms(int[] free, Cholesky factor, double[] bends) {
    LinearAlgebra algebra = objective.algebra;
    int outputs = objective.outputs;
    int width = objective.matrix.columns();
    int rows = objective.rows.rows();
    if (outputs > 1 && ColumnPairs.pay(objective.matrix, outputs, free.length)) {
      return new ColumnPairs(objective.matrix, outputs, algebra).forms(free, factor.inverse());
    }
    double[][] columns = Vectors.table(free.length, k -> objective.matrix.column(free[k] % width));
    if (!objective.loss.response().hasIntercept()) {
      centreWithinStrata(columns, Vectors.product(objective.rows.weights(), bends));
    }
    if (outputs == 1 && free.length > 0) {
      return new double[][] {factor.inverseForms(DenseMatrix.wrapColumns(rows, columns))};
    }
    double[][] inverse = factor.inverse();
    int[] starts =
        IntStream.rangeClosed(0, outputs)
            .map(k -> (int) Arrays.stream(free).filter(c -> c < k * width).count())
            .toArray();
    double[][] forms = new double[ColumnPairs.count(outputs)][rows];
    for (int k = 0; k < outputs; k++) {
      int from = starts[k];
      int to = starts[k + 1];
      double[][] images =
          from == to
              ? new double[0][]
              : DenseMatrix.wrapColumns(rows, Arrays.copyOfRange(columns, from, to))
                  .timesEach(
                      Arrays.stream(inverse, from, free.length)
                          .map(column -> Arrays.copyOfRange(column, from, to))
                          .toArray(double[][]::new),
                      algebra);
      for (int l = k; l < outputs; l++) {

        for (int c = starts[l]; c < starts[l + 1] && from < to; c++) {
          algebra.addProduct(1, images[c - from], columns[c], forms[ColumnPairs.index(k, l)]);
        }
      }
    }
    return forms;
  }

  /** A shift of a whole stratum changes nothing, so no row's reach may include one. */
  private void centreWithinStrata(double[][] columns, double[] weights) {
    int[] strata =
        objective.loss.response() == Responses.Kind.SURVIVAL
            ? Arrays.stream(objective.rows.columns()[Responses.STRATUM])
                .mapToInt(stratum -> (int) stratum)
                .toArray()
            : new int[weights.length];
    double[] totals = new double[Arrays.stream(strata).max().orElse(0) + 1];
    for (int i = 0; i < strata.length; i++) {
      totals[strata[i]] += weights[i];
    }
    int[] changes =
        IntStream.rangeClosed(0, strata.length)
            .filter(i -> i == 0 || i == strata.length || strata[i] != strata[i - 1])
            .toArray();
    objective.algebra.forEach(
        columns.length,
        c -> {
          double[] column = columns[c];
          double[] sums = new double[totals.length];
          // A run of one stratum is summed in a register.
          for (int run = 1; run < changes.length; run++) {
            double sum = 0;
            for (int i = changes[run - 1]; i < changes[run]; i++) {
              sum += weights[i] * column[i];
            }
            sums[strata[changes[run - 1]]] += sum;
          }
          Arrays.setAll(sums, s -> totals[s] > 0 ? sums[s] / totals[s] : 0);
          for (int i = 0; i < strata.length; i++) {
            column[i] -= sums[strata[i]];
          }
        });
  }

  /** Sees a row along its step. */
  private void project(int row, RowStep solved, double[][] slopes, double bend) {
    int outputs = directions.length;
    double first = solved.first();
    double[] step = solved.step();
    double length = outputs == 1 ? step[0] : Vectors.norm(step);
    double slope = 0;
    for (int k = 0; k < outputs; k++) {
      directions[k][row] = length == 0 ? (k == 0 ? 1 : 0) : step[k] / length;
      influence.links()[row] += directions[k][row] * links[k][row];
      slope += directions[k][row] * slopes[k][row];
    }
    influence.slopes()[row] = slope;
    influence.curvatures()[row] = bend;
    if (first > 0 && length != 0) {
      double leverage = slope * length > 0 ? Math.max(0, 1 - first / (slope * length)) : 1;
      influence.reaches()[row] = first / (slope * slope);
      influence.curvatures()[row] = leverage / influence.reaches()[row];
    }
  }

  /**
   * Each row's link, slope, curvature and reach along its step. With one output they are its own.
   */
  public Influence influence() {
    return influence;
  }

  /** Every output's links, when each row has moved along its step to this position. */
  public double[][] links(double[] positions) {
    if (links.length == 1) {
      return new double[][] {positions};
    }
    double[] moves = Vectors.plus(positions, -1, influence.links());
    return Vectors.table(
        links.length, k -> Vectors.plus(links[k], 1, Vectors.product(moves, directions[k])));
  }
}
