package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * {@link SharedSlopes} at one z. With H the Hessian in the thresholds, LLᵀ = H, and M the mixed
 * derivatives of thresholds and links, thresholds that follow z couple the rows by B = L⁻¹M.
 */
final class SharedPoint implements JointLoss.Point {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final int MAX_STEPS = 100;

  /** Of a Newton step's gain. The thresholds are then right to some twelve digits. */
  private static final double NEGLIGIBLE = 1e-24;

  /** A smaller gain is lost in the rounding of the value, and Newton's step is then safe. */
  private static final double UNSEEN = 1e-12;

  /** The variance of z flattens a logistic mean by √(1 + this·variance). */
  private static final double FLATTENING = 0.35;

  private final JointLoss.Point links;
  private final double[] weights;
  private final double[] thresholds;

  /** By threshold, the sum of its curvatures with every link. */
  private final double[][] mixed;

  private final Optional<Cholesky> factor;

  private SharedPoint(
      JointLoss.Term term, Responses rows, double[] shared, double[] thresholds, boolean follows) {
    int count = thresholds.length;
    this.links =
        term.at(
            Vectors.table(count, k -> Vectors.of(shared.length, i -> shared[i] - thresholds[k])));
    this.weights = rows.weights();
    this.thresholds = thresholds;

    this.mixed = new double[count][shared.length];
    double[][] hessian = new double[count][count];
    for (int k = 0; k < count; k++) {
      for (int l = Math.max(0, k - links.bandwidth()); l <= k; l++) {
        double[] bends = links.curvatures(k, l);
        hessian[k][l] = hessian[l][k] = ALGEBRA.dot(weights, bends);
        ALGEBRA.addScaled(1, bends, mixed[k]);
        ALGEBRA.addScaled(k == l ? 0 : 1, bends, mixed[l]);
      }
    }
    this.factor =
        follows && Double.isFinite(value())
            ? Cholesky.ofSemidefinite(hessian, ALGEBRA)
            : Optional.empty();
  }

  /** Under fixed thresholds. */
  static SharedPoint at(JointLoss.Term term, Responses rows, double[] shared, double[] thresholds) {
    return new SharedPoint(term, rows, shared, thresholds, false);
  }

  /** Under the best thresholds, by Newton's method from those that the classes' shares suggest. */
  static SharedPoint best(JointLoss.Term term, Responses rows, double[] shared) {
    SharedPoint point = new SharedPoint(term, rows, shared, start(rows, shared), true);
    double last = Double.POSITIVE_INFINITY;
    for (int steps = 0; steps < MAX_STEPS && point.factor.isPresent(); steps++) {
      double[] pulls = point.totals(point.links.slopes(), point.weights);
      double[] step = point.factor.get().solve(pulls);
      double gain = ALGEBRA.dot(step, pulls);
      if (!(gain > NEGLIGIBLE && Double.isFinite(gain)) || (gain < UNSEEN && gain > last / 2)) {
        break;
      }
      last = gain;
      double bar = point.value() + UNSEEN * Math.max(1, point.value());
      double[] from = point.thresholds;
      for (double length = 1; length == 1 || !(point.value() <= bar); length /= 2) {
        point = new SharedPoint(term, rows, shared, Vectors.plus(from, length, step), true);
      }
    }
    return point;
  }

  private static double[] start(Responses rows, double[] shared) {
    double mean = ALGEBRA.dot(rows.weights(), shared);
    double deviation =
        Vectors.norm(Vectors.of(shared.length, i -> shared[i] - mean), rows.weights());
    double[] shares =
        Vectors.of(rows.columns().length, k -> ALGEBRA.dot(rows.weights(), rows.columns()[k]));
    return Vectors.of(
        shares.length - 1,
        k ->
            mean
                + Math.sqrt(1 + FLATTENING * deviation * deviation)
                    * Math.log(
                        Arrays.stream(shares, 0, k + 1).sum()
                            / Arrays.stream(shares, k + 1, shares.length).sum()));
  }

  private double[] totals(double[][] byThreshold, double[] factors) {
    return Vectors.of(thresholds.length, k -> ALGEBRA.dot(byThreshold[k], factors));
  }

  private double value() {
    return ALGEBRA.dot(weights, errors());
  }

  double[] thresholds() {
    return thresholds;
  }

  @Override
  public double[] errors() {
    return links.errors();
  }

  @Override
  public double[][] slopes() {
    return new double[][] {sum(links.slopes())};
  }

  @Override
  public double[] curvatures(int output, int other) {
    return sum(mixed);
  }

  private static double[] sum(double[][] byThreshold) {
    double[] sum = new double[byThreshold[0].length];
    Arrays.stream(byThreshold).forEach(each -> ALGEBRA.addScaled(1, each, sum));
    return sum;
  }

  @Override
  public double[] coupling(int output, double[] direction) {
    return factor
        .map(lower -> lower.solveLower(totals(mixed, Vectors.product(weights, direction))))
        .orElse(new double[0]);
  }
}
