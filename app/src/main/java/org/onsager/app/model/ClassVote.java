package org.onsager.app.model;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.linear.Vectors;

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

  /** Positions among the classes as +1 for one of them, and −1 for the rest. */
  static double[] signs(double[] positions, int positive) {
    return Vectors.of(positions.length, i -> positions[i] == positive ? 1 : -1);
  }

  /** The classes' probabilities. */
  public static double[] shares(double[] links, DoubleUnaryOperator inverseLink) {
    double largest = links[winner(links)];
    // Far from every class all h(z) underflow. Raising the links alike keeps the ratios of an
    // exponential tail, such as the logistic one.
    double top = largest;
    while (top < -1 && inverseLink.applyAsDouble(top) < MIN_PROBABILITY) {
      top /= 2;
    }
    double raised = top;
    double[] raw =
        Vectors.of(
            links.length,
            k ->
                inverseLink.applyAsDouble(
                    raised == largest ? links[k] : links[k] - largest + raised));
    double sum = Vectors.sum(raw);
    return Vectors.of(raw.length, k -> raw[k] / sum);
  }
}
