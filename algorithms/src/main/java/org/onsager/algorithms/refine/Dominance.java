package org.onsager.algorithms.refine;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;

/**
 * By how much large rows outweigh small ones that decide something. The optimality residual is
 * relative to the slopes of all rows, so it understates the error at the small ones by this factor.
 * Rows are large by their weight, by the loss's curvature at their label, as with counts, or by
 * their label itself.
 */
final class Dominance {
  /** Smaller factors are ordinary, and left to the tolerance. */
  private static final double ORDINARY = 1e3;

  /** A penalty with this share of the slopes' size decides whatever small rows would. */
  private static final double STRONG_PENALTY = 1e-4;

  /** Labels are of another order if so many powers of two beneath the rest hold none. */
  private static final int GAP = 7;

  /** Labels more powers of two than this beneath the rest are rounded zeros. */
  private static final int DEPTH = 44;

  private final Problem problem;
  private final LinearAlgebra algebra;

  /** Each row's weight times the curvature at its best prediction. */
  private final double[] curvature;

  private final double meanCurvature;
  private final double curvatureRatio;
  private final double typicalLabel;
  private final double labelRatio;
  private double strongLambda = Double.NaN;
  private double curvatureFactor = Double.NaN;

  Dominance(Problem problem, Scales scales, LinearAlgebra algebra) {
    this.problem = problem;
    this.algebra = algebra;
    this.curvature = curvature(problem);
    double total = 0;
    double least = Double.POSITIVE_INFINITY;
    double squares = 0;
    for (int i = 0; i < curvature.length; i++) {
      double label = problem.labels()[i] - problem.offsets()[i];
      total += curvature[i];
      least = curvature[i] < least ? curvature[i] : least;
      squares += problem.weights()[i] * label * label;
    }
    this.meanCurvature = total / curvature.length;
    this.curvatureRatio = meanCurvature / least;
    // A loss with bounded slopes is not swayed by a few outliers, nor is its unit.
    this.typicalLabel =
        problem.loss().curvature().lower() > 0 ? Math.sqrt(squares) : scales.prediction();
    this.labelRatio = problem.loss().hasIdentityLink() ? labelRatio(problem, typicalLabel) : 1;
  }

  /**
   * How many times larger the large rows are; 1 where that is ordinary or harmless.
   *
   * @param curvature by their weights and curvatures
   * @param labels by their labels
   */
  record Factors(double curvature, double labels) {
    double largest() {
      return Math.max(curvature, labels);
    }
  }

  /** The factors at λ, near its optimum. */
  Factors at(double lambda, double[] coefficients) {
    return new Factors(byCurvature(lambda), byLabels(lambda, coefficients));
  }

  private double byCurvature(double lambda) {
    if (curvatureRatio <= ORDINARY || isStrong(lambda)) {
      return 1;
    }
    if (Double.isNaN(curvatureFactor)) {
      curvatureFactor = smallRowsDecide() ? curvatureRatio : 1;
    }
    return curvatureFactor;
  }

  /**
   * Small labels have digits to lose only if the fit comes near them, as it does not to outliers.
   */
  private double byLabels(double lambda, double[] coefficients) {
    if (labelRatio <= ORDINARY || isStrong(lambda)) {
      return 1;
    }
    double[] fitted = problem.design().times(coefficients, algebra);
    double small = typicalLabel / ORDINARY;
    return IntStream.range(0, fitted.length)
                .filter(
                    i ->
                        Math.abs(fitted[i]) < small
                            && Math.abs(problem.labels()[i] - problem.offsets()[i])
                                < 4 * typicalLabel / labelRatio)
                .count()
            >= 2
        ? labelRatio
        : 1;
  }

  private static double[] curvature(Problem problem) {
    Loss loss = problem.loss();
    if (loss.derivatives().isEmpty() || Double.isFinite(loss.curvature().upper())) {
      return problem.weights();
    }
    Loss.Derivatives derivatives = loss.derivatives().get();
    double[] curvatures =
        Arrays.stream(problem.labels())
            .map(label -> derivatives.second(loss.bestPrediction(label), label))
            .toArray();
    // A label with no best prediction, such as a count of 0, is among the smallest.
    double least = Arrays.stream(curvatures).filter(Range.POSITIVE::contains).min().orElse(1);
    return Vectors.of(
        curvatures.length,
        i ->
            problem.weights()[i]
                * (Range.POSITIVE.contains(curvatures[i]) ? curvatures[i] : least));
  }

  /** How far beneath the typical label the lowest group lies that a gap sets apart. */
  private static double labelRatio(Problem problem, double typical) {
    double[] labels = problem.labels();
    double[] offsets = problem.offsets();

    int[] counts = new int[DEPTH + 1];
    for (int i = 0; i < labels.length; i++) {
      int depth = Math.getExponent(typical) - Math.getExponent(labels[i] - offsets[i]);
      if (depth <= DEPTH) {
        counts[Math.max(0, depth)]++;
      }
    }
    int beneath = 0;
    for (int depth = DEPTH; depth > GAP; depth--) {
      beneath += counts[depth];
      if (counts[depth] > 0
          && beneath >= 2
          && Arrays.stream(counts, depth - GAP, depth).sum() == 0) {
        return Math.scalb(1.0, depth);
      }
    }
    return 1;
  }

  private boolean isStrong(double lambda) {
    Penalty penalty = problem.penalty();
    if (lambda == 0 || penalty.regularizer().vanishesAt(lambda)) {
      return false;
    }
    if (Double.isNaN(strongLambda)) {
      double[] squares = problem.design().columnSquares(problem.weights(), algebra);
      double[] links = problem.predictions(problem.start(), algebra);
      double[] slopes =
          Vectors.of(links.length, i -> problem.loss().subgradient(links[i], problem.labels()[i]));
      // One free column, such as the intercept, is decided by the large rows.
      strongLambda =
          Conditioning.free(penalty, false).length > 1
              ? Double.POSITIVE_INFINITY
              : STRONG_PENALTY
                  * Vectors.norm(slopes, problem.weights())
                  * Vectors.largest(
                      Vectors.of(
                          squares.length,
                          j ->
                              penalty.factor(j) == 0
                                  ? 0
                                  : Math.sqrt(squares[j]) / penalty.factor(j)));
    }
    return lambda >= strongLambda;
  }

  /** Whether some change of the coefficients moves small rows and next to no others. */
  private boolean smallRowsDecide() {
    Matrix matrix = problem.design().toMatrix(algebra);
    if (matrix.columns() > InverseHessian.MAX_COLUMNS) {
      // Too costly to find out. Weights that merely thin out towards 0 have few rows this small.
      return Arrays.stream(curvature)
              .filter(value -> value * ORDINARY * ORDINARY < meanCurvature)
              .count()
          > Math.max(1, curvature.length / ORDINARY);
    }
    int[] sample = Conditioning.sample(matrix);
    // A sample proves nothing about a direction that it leaves out, which the whole may have too.
    return !(2 * sample.length < matrix.rows()
            && largeRowsHold(matrix.selectRows(sample), Vectors.select(curvature, sample), -1e-12))
        && !largeRowsHold(matrix, curvature, 1e-14);
  }

  /**
   * Whether the large rows' Hessian, plus a margin on its diagonal, exceeds the small rows' at an
   * ordinary size.
   */
  private boolean largeRowsHold(Matrix rows, double[] sizes, double margin) {
    double floor = meanCurvature / ORDINARY;
    double[][] large =
        rows.gram(Arrays.stream(sizes).map(size -> size < floor ? 0 : size).toArray(), algebra);
    double[][] small =
        rows.gram(Arrays.stream(sizes).map(size -> size < floor ? floor : 0).toArray(), algebra);
    for (int j = 0; j < large.length; j++) {
      large[j][j] *= 1 + margin;
      algebra.addScaled(-1, small[j], large[j]);
    }
    return algebra.cholesky(large).isPresent();
  }
}
