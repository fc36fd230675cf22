package org.onsager.algorithms.passing;

import java.util.List;

/**
 * Watches the adaptive iteration, which can diverge on real data. When the disagreement between the
 * blocks stops falling, it returns to the best state and freezes each precision at √(Q₁Q₂). What
 * follows is Douglas–Rachford, which converges on every convex problem that has a solution. The
 * frozen precisions are rebalanced at ever longer intervals, a bounded number of times.
 */
final class Safeguard {

  private static final int FIRST_INTERVAL = 25;
  private static final int MAX_RETUNINGS = 30;

  private final List<Side> sides;
  private final double[] balanced;
  private final double[] natural;
  private final int patience;
  private List<Side.State> saved = List.of();
  private double best = Double.POSITIVE_INFINITY;
  private int waited;
  private int interval;
  private int retunings;

  /**
   * Watches these sides.
   *
   * @param natural for each, a precision of the right order of magnitude
   * @param patience how many iterations without progress make a stall
   */
  Safeguard(List<Side> sides, double[] natural, int patience) {
    this.patience = patience;
    this.sides = sides;
    this.natural = natural;
    this.balanced = natural.clone();
  }

  /** Returns true if it has set the sides' next messages itself. */
  boolean intervene(double disagreement) {
    waited++;
    if (interval > 0) {
      return retuneIfDue();
    }
    if (disagreement < 0.9 * best || saved.isEmpty()) {
      best = disagreement;
      save();
      for (int s = 0; s < balanced.length; s++) {
        double mean = Math.sqrt(saved.get(s).precision() * sides.get(s).replyPrecision());
        balanced[s] = Math.max(1e-4 * natural[s], Math.min(1e2 * natural[s], mean));
      }
    }
    if (waited < patience && Double.isFinite(disagreement)) {
      return false;
    }
    for (int s = 0; s < balanced.length; s++) {
      sides.get(s).freeze(saved.get(s), balanced[s]);
    }
    interval = FIRST_INTERVAL;
    waited = 0;
    return true;
  }

  private boolean retuneIfDue() {
    if (waited < interval || retunings == MAX_RETUNINGS) {
      return false;
    }
    List<Side.State> earlier = saved;
    save();
    for (int s = 0; s < sides.size(); s++) {
      sides.get(s).retune(earlier.get(s));
    }
    interval += interval / 4;
    retunings++;
    return true;
  }

  private void save() {
    saved = sides.stream().map(Side::state).toList();
    waited = 0;
  }
}
