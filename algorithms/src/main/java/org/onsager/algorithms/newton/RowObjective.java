package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Memory;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.ArrowGram;
import org.onsager.core.linear.Arrowhead;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Yardstick;

/** The loss term of a problem whose rows are in memory. */
public final class RowObjective implements SmoothObjective {
  /** A block this small is always worth forming, and one above the second size never. */
  private static final int SMALL_BLOCK = 500;

  private static final int LARGE_BLOCK = 6000;

  /** What it takes to evaluate a row's loss, in multiply-adds. */
  private static final double ROW_COST = 10;

  /** The loss is evaluated on so many rows at a time, side by side. */
  private static final int BLOCK_ROWS = 8192;

  private final Problem problem;
  private final double[][] labelBlocks;
  private final double[][] weightBlocks;
  private final Matrix matrix;
  private final long storedEntries;
  private final int smallBlock;
  private final Optional<Arrowhead> arrowhead;
  private final double arrowCost;
  private final Loss.Derivatives derivatives;
  private final Optimality optimality;
  private final LinearAlgebra algebra;
  private final Optional<GradientScreen> screen;

  /** The problem's loss is differentiable. */
  public RowObjective(Problem problem, LinearAlgebra algebra) {
    this.problem = problem;
    this.labelBlocks = blocks(problem.labels());
    this.weightBlocks = blocks(problem.weights());
    this.matrix = problem.design().toMatrix(algebra);
    this.storedEntries = matrix.storedEntries();
    // Columns that seldom share a row are all but orthogonal, and sweeps settle them quickly.
    boolean scattered =
        matrix.columns() > SMALL_BLOCK && storedEntries < 0.02 * matrix.rows() * matrix.columns();
    this.smallBlock = scattered ? SMALL_BLOCK / 8 : SMALL_BLOCK;
    this.arrowhead = matrix.arrowhead().filter(shape -> blockPays(shape.borderWidth(), matrix));
    this.arrowCost =
        arrowhead
            .map(shape -> factorCost(matrix, shape.borderWidth()))
            .orElse(Double.POSITIVE_INFINITY);
    this.derivatives = problem.loss().derivatives().orElseThrow();
    this.optimality = new Optimality(problem, algebra);
    this.algebra = algebra;
    this.screen =
        GradientScreen.pays(matrix)
            ? Optional.of(
                new GradientScreen(matrix, problem.weights(), optimality.columnNorms(), algebra))
            : Optional.empty();
  }

  /** Whether to form so many columns of the Gram matrix of a selection. */
  private boolean blockPays(int width, Matrix selected) {
    double entries = (double) width * selected.columns();
    return width <= LARGE_BLOCK
        && entries <= 4.0 * selected.storedEntries()
        && Memory.fits(64 * entries);
  }

  /** In gradients, where all but so many of the selected columns are eliminated at once. */
  private double factorCost(Matrix selected, double width) {
    double levels = selected.columns() - width;
    // A level's row of the border is an array of its own, to be filled and eliminated.
    double factoring =
        width * width * (width + 3 * levels) / (6 * Matrix.PRODUCT_SPEEDUP)
            + ROW_COST * levels * width;
    return (selected.gramCost() + factoring)
        / ((double) storedEntries + selected.storedEntries() + ROW_COST * matrix.rows());
  }

  private static double[][] blocks(double[] values) {
    return IntStream.iterate(0, from -> from < values.length, from -> from + BLOCK_ROWS)
        .mapToObj(
            from -> Arrays.copyOfRange(values, from, Math.min(values.length, from + BLOCK_ROWS)))
        .toArray(double[][]::new);
  }

  @Override
  public Point at(double[] coefficients) {
    return new RowPoint(coefficients);
  }

  @Override
  public Curvature curvature() {
    return problem.loss().curvature();
  }

  @Override
  public Optional<SmoothObjective> forManySolves(Point near) {
    double entries = (double) matrix.columns() * matrix.columns();
    // Products with a Gram matrix run at the speed of dense kernels, which other layouts lack.
    boolean pays =
        curvature().isConstant()
            && blockPays(matrix.columns(), matrix)
            && (entries <= storedEntries || (!matrix.isDense() && arrowhead.isEmpty()));
    return pays ? Optional.of(new GramObjective(this, near, algebra)) : Optional.empty();
  }

  private final class RowPoint implements Point {
    private final double[] coefficients;
    private final double value;
    private final double[] slopes = new double[problem.rows()];
    private final double[] curvatures = new double[problem.rows()];
    private double @Nullable [] gradient;
    private @Nullable Yardstick yardstick;

    RowPoint(double[] coefficients) {
      this.coefficients = coefficients;
      double[] predictions = problem.predictions(coefficients, algebra);
      if (labelBlocks.length == 1) {
        this.value = problem.loss().total(predictions, problem.labels(), problem.weights());
        derivatives.both(predictions, problem.labels(), slopes, curvatures);
      } else {
        double[] totals = new double[labelBlocks.length];
        algebra.forEach(totals.length, block -> totals[block] = evaluate(predictions, block));
        this.value = Arrays.stream(totals).sum();
      }
    }

    private double evaluate(double[] predictions, int block) {
      double[] labels = labelBlocks[block];
      int from = block * BLOCK_ROWS;
      double[] part = Arrays.copyOfRange(predictions, from, from + labels.length);
      double[] first = new double[part.length];
      double[] second = new double[part.length];
      derivatives.both(part, labels, first, second);
      System.arraycopy(first, 0, slopes, from, part.length);
      System.arraycopy(second, 0, curvatures, from, part.length);
      return problem.loss().total(part, labels, weightBlocks[block]);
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
        gradient =
            screen.isPresent()
                ? screen.get().gradient(slopes, new double[coefficients.length]).clone()
                : problem.gradient(slopes, algebra);
      }
      return gradient;
    }

    @Override
    public double[] gradient(double[] slack) {
      return screen.isPresent() ? screen.get().gradient(slopes, slack) : gradient();
    }

    @Override
    public Yardstick yardstick() {
      if (yardstick == null) {
        yardstick = optimality.yardstick(coefficients, slopes, curvatures);
      }
      return yardstick;
    }

    @Override
    public double[] duals() {
      return slopes;
    }

    @Override
    public Hessian hessian() {
      return new RowHessian(Vectors.product(problem.weights(), curvatures));
    }
  }

  /** Aᵀ diag(weights) A. */
  private final class RowHessian implements Hessian {
    private final double[] weights;

    /** Each column's diagonal entry once it has been needed, and before that NaN. */
    private final double[] squares = Vectors.filled(matrix.columns(), Double.NaN);

    RowHessian(double[] weights) {
      this.weights = weights;
    }

    private double[] squares(int[] columns) {
      int[] fresh = Arrays.stream(columns).filter(j -> Double.isNaN(squares[j])).toArray();
      Vectors.put(matrix.selectColumns(fresh).columnSquares(weights, algebra), fresh, squares);
      return Vectors.select(squares, columns);
    }

    @Override
    public double[][] block(int[] columns) {
      return matrix.selectColumns(columns).gram(weights, algebra);
    }

    @Override
    public double[][] border(int[] columns, int from) {
      return matrix
          .selectColumns(columns)
          .gramColumns(IntStream.range(from, columns.length).toArray(), weights, algebra);
    }

    @Override
    public double blockCost(int[] columns) {
      Matrix selected = matrix.selectColumns(columns);
      return matrix.isDense()
          ? selected.gramCost() / (double) (storedEntries + selected.storedEntries())
          : factorCost(selected, columns.length);
    }

    @Override
    public Optional<ArrowGram> arrow(int[] columns) {
      return arrowhead
          .filter(shape -> arrowCost <= blockCost(columns))
          .map(shape -> shape.gram(weights, algebra));
    }

    @Override
    public double arrowCost() {
      return arrowCost;
    }

    @Override
    public Optional<QuadraticModel> implicit(int[] columns, double[] gradient, double[] damping) {
      Matrix selected = matrix.selectColumns(columns);
      return columns.length <= smallBlock || blockPays(columns.length, selected)
          ? Optional.empty()
          : Optional.of(
              new ColumnModel(
                  selected.combination(weights, algebra),
                  squares(columns),
                  () -> selected.gramProducts(weights, algebra),
                  gradient,
                  damping,
                  algebra));
    }
  }
}
