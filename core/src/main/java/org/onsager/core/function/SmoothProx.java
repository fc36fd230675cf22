package org.onsager.core.function;

import org.onsager.core.NoAnswerException;

/** The proximal map of a smooth convex function: the root of x − point + step·f′(x). */
final class SmoothProx {
  private static final double ROUNDING = 4e-16;

  /**
   * From this step on, bisection halves the count of doubles in the bracket, so 64 more suffice.
   */
  private static final int SLOW_STEPS = 16;

  private static final int MAX_STEPS = 400;

  private SmoothProx() {}

  /** Newton's method inside a bracket, bisecting whenever it leaves the bracket or slows down. */
  static double solve(Loss.Derivatives function, double point, double step, double label) {
    if (step == 0 || !Double.isFinite(point)) {
      return point;
    }
    double pull = step * function.first(point, label);
    // f′ rises, so the root lies between the point and the explicit gradient step from it.
    double far = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, point - pull));
    double low = Math.min(point, far);
    double high = Math.max(point, far);
    double x = point;
    double lastMove = Double.POSITIVE_INFINITY;
    double moveBefore = Double.POSITIVE_INFINITY;
    for (int i = 0; i < MAX_STEPS; i++) {
      double residual = x - point + pull;
      if (Double.isNaN(residual)) {
        break;
      }
      double slope = 1 + step * function.second(x, label);
      double move = residual / slope;
      double noise = ROUNDING * (Math.abs(x) + Math.abs(point) / slope);
      if (Math.abs(move) <= noise && slope < Double.POSITIVE_INFINITY) {
        return x - move;
      }
      if (residual > 0) {
        high = x;
      } else {
        low = x;
      }
      double next = x - move;
      if (!(next >= low && next <= high && next != x && Math.abs(move) < moveBefore / 2)) {
        next = i < SLOW_STEPS ? middle(low, high) : middleByRank(low, high);
        if (!(next > low && next < high)) {
          return x;
        }
      }
      moveBefore = lastMove;
      lastMove = Math.abs(next - x);
      x = next;
      pull = step * function.first(x, label);
    }
    throw NoAnswerException.of(
        "The proximal map at %s with step %s was not found. Check that the function is convex and"
            + " that its derivatives are never NaN.",
        point, step);
  }

  /** The midpoint, taken on a logarithmic scale while the ends differ by orders of magnitude. */
  private static double middle(double low, double high) {
    if (high / 2 - low / 2 <= 2 + Math.min(Math.abs(low), Math.abs(high))) {
      return low / 2 + high / 2;
    }
    double mean =
        (Math.copySign(Math.log1p(Math.abs(low)), low)
                + Math.copySign(Math.log1p(Math.abs(high)), high))
            / 2;
    return Math.copySign(Math.expm1(Math.abs(mean)), mean);
  }

  /**
   * The double with as many on each side of it. The root for |x|^1.01 may be as small as 1e-300.
   */
  private static double middleByRank(double low, double high) {
    if (low < 0 && high > 0) {
      return 0;
    }
    long rank =
        (Double.doubleToLongBits(Math.abs(low)) + Double.doubleToLongBits(Math.abs(high))) >>> 1;
    return Math.copySign(Double.longBitsToDouble(rank), low + high);
  }
}
