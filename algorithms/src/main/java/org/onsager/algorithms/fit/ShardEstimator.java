package org.onsager.algorithms.fit;

import java.util.List;
import org.onsager.algorithms.tune.KFold;
import org.onsager.core.function.Regularizer;

/**
 * An {@link Estimator} at work on rows that stay where they are, after a first pass for their
 * moments. The squared loss needs no other. Any other smooth loss takes a pass per step of proximal
 * Newton, which all folds share. The solver is always {@code newton}.
 */
public final class ShardEstimator {
  /** A Hessian of this order is 128 MB, and every task holds one for each fold. */
  public static final int MAX_COLUMNS = 4000;

  /**
   * The same limit.
   *
   * @deprecated use {@link #MAX_COLUMNS}
   */
  @Deprecated public static final int MOST_COLUMNS = MAX_COLUMNS;

  private final Design design;
  private final Regularizer penalty;

  ShardEstimator(Design design, Regularizer penalty) {
    this.design = design;
    this.penalty = penalty;
  }

  /** How many rows there are. */
  public long rows() {
    return design.rows();
  }

  /** The weighted mean of each column. */
  public double[] means() {
    return design.means();
  }

  /** Fits at one λ. A fit that did not converge is returned too, and says so. */
  public Fit fit(double lambda) {
    return design.fit(penalty, lambda);
  }

  /**
   * Fits a path, and chooses a λ by holding out each of the shards' folds. The standard error is
   * that of a mean over the folds. The options' own folds and seed are not read.
   */
  public TunedFit tune(TuningOptions options) {
    return design.tune(List.of(penalty), new KFold(), options);
  }
}
