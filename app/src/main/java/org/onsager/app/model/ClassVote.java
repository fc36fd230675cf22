package org.onsager.app.model;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/** Joins the links of one model per class: the largest wins, and pₖ = h(zₖ) / Σⱼ h(zⱼ). */
public final class ClassVote {
  private static final double MIN_PROBABILITY = 1e-200;

  private ClassVote() {}

  /** Of equal links, the first class wins. */
  public static int winner(double[] links) {
    return IntStream.range(0, links.length)
        .reduce((a, b) -> links[b] > links[a] ? b : a)
        .orElseThrow();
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
