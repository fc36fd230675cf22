package org.onsager.algorithms.joint;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.risk.PenaltyCurvature;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Yardstick;

/**
 * A joint loss of the links A·xₖ + o. Coefficient k·p + j belongs to output k and column j, where
 * the matrix has p columns.
 */
public final class JointObjective implements SmoothObjective {
  private static final double ROUNDING = 1e-15;

  /**
   * A Hessian takes a Gram matrix for each two outputs. Up to so many rows × columns², a dense one
   * is done before one from codes or sparse columns is set up.
   */
  private static final double SMALL_GRAM = 4e6;

  final JointLoss loss;
  final Matrix matrix;
  final Responses rows;
  final int outputs;
  final LinearAlgebra algebra;
  private final JointLoss.Term term;
  private final double[] offsets;
  private final double[] columnNorms;
  private final double spread;

  /** The matrix is the solver's: standardised, and with any intercept as a column. */
  public JointObjective(
      JointLoss loss, Matrix matrix, Responses rows, double[] offsets, LinearAlgebra algebra) {
    this.loss = loss;
    this.matrix =
        !matrix.isDense()
                && (double) matrix.rows() * matrix.columns() * matrix.columns() <= SMALL_GRAM
            ? DenseMatrix.of(matrix)
            : matrix;
    this.rows = rows;
    this.outputs = loss.response().outputs(rows.columns().length);
    this.algebra = algebra;
    this.term = loss.on(rows);
    this.offsets = offsets;
    double[] squares = matrix.columnSquares(rows.weights(), algebra);
    this.columnNorms =
        Vectors.of(
            outputs * squares.length,
            c -> squares[c % squares.length] > 0 ? Math.sqrt(squares[c % squares.length]) : 1);
    double deviation =
        loss.response() == Responses.Kind.QUANTITIES
            ? Vectors.norm(Arrays.stream(rows.columns()).mapToDouble(this::deviation).toArray())
            : 1;
    this.spread = deviation > 0 ? deviation : 1;
  }

  private double deviation(double[] values) {
    double mean = algebra.dot(values, rows.weights());
    return Vectors.norm(Vectors.of(values.length, i -> values[i] - mean), rows.weights());
  }

  /** The number of links in a row. */
  public int outputs() {
    return outputs;
  }

  /** The columns that every output shares. */
  public Matrix matrix() {
    return matrix;
  }

  /** ‖aⱼ‖ for each coefficient's column. */
  public double[] columnNorms() {
    return columnNorms;
  }

  @Override
  public Curvature curvature() {
    return loss.curvature();
  }

  @Override
  public JointPoint at(double[] coefficients) {
    return new JointPoint(coefficients);
  }

  /** The loss at one point. */
  public final class JointPoint implements Point {
    final double[][] links = new double[outputs][];
    final JointLoss.Point local;
    private final double[] coefficients;
    private final double value;
    private double @Nullable [] gradient;
    private @Nullable Yardstick yardstick;

    private JointPoint(double[] coefficients) {
      int width = matrix.columns();
      this.coefficients = coefficients;
      for (int k = 0; k < outputs; k++) {
        links[k] =
            matrix.times(Arrays.copyOfRange(coefficients, k * width, (k + 1) * width), algebra);
        algebra.addScaled(1, offsets, links[k]);
      }
      this.local = term.at(links);
      // Compensated, since a line search compares the last digits.
      this.value = Arrays.stream(Vectors.product(rows.weights(), local.errors())).sum();
    }

    @Override
    public double[] coefficients() {
      return coefficients;
    }

    @Override
    public double value() {
      return value;
    }

    @Override
    public double[] gradient() {
      if (gradient == null) {
        gradient = new double[coefficients.length];
        for (int k = 0; k < outputs; k++) {
          double[] part =
              matrix.transposeTimes(Vectors.product(rows.weights(), local.slopes()[k]), algebra);
          System.arraycopy(part, 0, gradient, k * part.length, part.length);
        }
      }
      return gradient;
    }

    @Override
    public Yardstick yardstick() {
      if (yardstick == null) {
        double duals =
            Vectors.norm(Vectors.of(outputs, k -> Vectors.norm(local.slopes()[k], rows.weights())));
        double bends =
            Vectors.largest(
                Vectors.of(outputs, k -> Vectors.norm(local.curvatures(k, k), rows.weights())));
        double terms =
            Vectors.norm(offsets, rows.weights())
                + Vectors.sum(
                    Vectors.of(
                        coefficients.length, c -> Math.abs(coefficients[c]) * columnNorms[c]));
        yardstick =
            new Yardstick(
                columnNorms, duals, ROUNDING * (duals + (terms + spread) * bends), spread);
      }
      return yardstick;
    }

    /** By output, with the offsets. */
    public double[][] links() {
      return links;
    }

    /** Each row's weight times its curvature in one output's own link. */
    public double[] weightedCurvatures(int output) {
      return Vectors.product(rows.weights(), local.curvatures(output, output));
    }

    /** That of λ times a penalty, for which this is the optimum. */
    public PenaltyCurvature curvatureOf(Penalty penalty, double lambda) {
      return new PenaltyCurvature(
          penalty,
          lambda,
          coefficients,
          this::gradient,
          () -> Vectors.product(columnNorms, columnNorms),
          algebra);
    }

    /** Those of the first output. */
    @Override
    public double[] duals() {
      return local.slopes()[0];
    }

    @Override
    public Hessian hessian() {
      return new JointHessian(JointObjective.this, local);
    }
  }
}
