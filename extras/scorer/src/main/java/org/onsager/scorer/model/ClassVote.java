package org.onsager.scorer.model;

import java.util.function.DoubleUnaryOperator;

/** Joins the links of one model per class: the largest wins, and pₖ = h(zₖ) / Σⱼ h(zⱼ). */
public final class ClassVote {
  /** Below this, the links of a row are {@link #raised}. */
  public static final double MIN_PROBABILITY = 1e-200;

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
   * The largest link, halved until its probability is no longer tiny. Far from every class all h(z)
   * underflow, and raising the links alike keeps the ratios of an exponential tail, such as the
   * logistic one.
   */
  static double raised(double largest, DoubleUnaryOperator inverseLink) {
    double top = largest;
    while (top < -1 && inverseLink.applyAsDouble(top) < MIN_PROBABILITY) {
      top /= 2;
    }
    return top;
  }

  /** Fills in the probabilities, with the links moved so that the largest is at the top. */
  static double[] shares(
      double[] links, double top, DoubleUnaryOperator inverseLink, double[] into) {
    double largest = links[winner(links)];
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
