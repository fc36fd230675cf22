package org.onsager.core.numerics;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Anderson's acceleration of a fixed-point iteration x ↦ T(x): the affine combination of its recent
 * images T(x) whose residuals T(x) − x cancel best.
 */
public final class Anderson {
  private final int depth;
  private final double minNovelty;
  private final LinearAlgebra algebra;

  /** Newest first. */
  private final List<Step> history = new ArrayList<>();

  private record Step(double[] image, double[] residual) {}

  /**
   * Starts with no history.
   *
   * @param depth how many steps before the newest to keep
   * @param minNovelty the history ends at a change of residual with less than this share that is
   *     new
   */
  public Anderson(int depth, double minNovelty, LinearAlgebra algebra) {
    this.depth = depth;
    this.minNovelty = minNovelty;
    this.algebra = algebra;
  }

  /** Forgets every step. */
  public void clear() {
    history.clear();
  }

  /** Records one step. The residuals may be scaled, each coordinate always alike. */
  public void add(double[] image, double[] residual) {
    history.add(0, new Step(image, residual));
    if (history.size() > depth + 1) {
      history.remove(depth + 1);
    }
  }

  /** Least squares by Gram–Schmidt on the changes of the residual. Empty before the second step. */
  public Optional<double[]> extrapolate() {
    int count = history.size() - 1;
    if (count < 1) {
      return Optional.empty();
    }
    Step newest = history.get(0);
    // basis[k] is the combination mixes[k] of the changes, and has the squared length squares[k].
    double[][] basis = new double[count][];
    double[][] mixes = new double[count][];
    double[] squares = new double[count];
    double[] shares = new double[count];
    for (int k = 0; k < count; k++) {
      basis[k] = Vectors.plus(history.get(k + 1).residual(), -1, newest.residual());
      mixes[k] = Vectors.unit(count, k);
      double whole = algebra.dot(basis[k], basis[k]);
      for (int earlier = 0; earlier < k; earlier++) {
        double overlap = algebra.dot(basis[earlier], basis[k]) / squares[earlier];
        algebra.addScaled(-overlap, basis[earlier], basis[k]);
        algebra.addScaled(-overlap, mixes[earlier], mixes[k]);
      }
      squares[k] = algebra.dot(basis[k], basis[k]);
      if (!(squares[k] > minNovelty * minNovelty * whole)) {
        break;
      }
      algebra.addScaled(-algebra.dot(basis[k], newest.residual()) / squares[k], mixes[k], shares);
    }
    // Built from differences, so that a coordinate which rests on a knot stays exactly there.
    double[] target = newest.image().clone();
    for (int k : Vectors.support(shares)) {
      algebra.addScaled(
          shares[k], Vectors.plus(history.get(k + 1).image(), -1, newest.image()), target);
    }
    return Optional.of(target);
  }
}
