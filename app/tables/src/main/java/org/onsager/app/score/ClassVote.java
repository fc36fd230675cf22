package org.onsager.app.score;

import java.util.function.DoubleUnaryOperator;

/** Joins the links of one model per class: the largest wins, and pₖ = h(zₖ) / Σⱼ h(zⱼ). */
public final class ClassVote {
  private static final double MIN_PROBABILITY = 1e-200;

  private ClassVote() {}

  /** Of equal links, the first class wins. */
  public static int winner(double[] links) {
    int best = 0;
    for (int k = 1; k < links.length; k++) {
      best = links[k] > links[best] ? k : best;
    }
    return best;
  }

  /**
   * Whether a model of two classes predicts the positive one. No threshold is NaN.
   *
   * @param margin the link, less the one at which both classes are equally likely
   */
  public static boolean isPositive(double margin, double probability, double threshold) {
    return Double.isNaN(threshold) ? margin > 0 : probability >= threshold;
  }

  /** Fills in the classes' probabilities, and returns that array. */
  public static double[] shares(double[] links, DoubleUnaryOperator inverseLink, double[] into) {
    double largest = links[winner(links)];
    // Far from every class all h(z) underflow. Raising the links alike keeps the ratios of an
    // exponential tail, such as the logistic one.
    double top = largest;
    while (top < -1 && inverseLink.applyAsDouble(top) < MIN_PROBABILITY) {
      top /= 2;
    }
    double sum = 0;
    for (int k = 0; k < links.length; k++) {
      into[k] = inverseLink.applyAsDouble(top == largest ? links[k] : links[k] - largest + top);
      sum += into[k];
    }
    for (int k = 0; k < links.length; k++) {
      into[k] /= sum;
    }
    return into;
  }
}
