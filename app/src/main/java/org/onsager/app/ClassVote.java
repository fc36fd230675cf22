package org.onsager.app;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/** Joins the links of one model per class: the largest wins, and pₖ = h(zₖ) / Σⱼ h(zⱼ). */
final class ClassVote {
  private static final double MIN_PROBABILITY = 1e-200;

  private ClassVote() {}

  /** Of equal links, the first class wins. */
  static Prediction of(
      List<String> labels, double[] links, Optional<DoubleUnaryOperator> inverseLink) {
    int best =
        IntStream.range(0, links.length)
            .reduce((a, b) -> links[b] > links[a] ? b : a)
            .orElseThrow();
    Map<String, Double> probabilities = new LinkedHashMap<>();
    OptionalDouble probability = OptionalDouble.empty();
    if (inverseLink.isPresent()) {
      double[] shares = shares(links, links[best], inverseLink.get());
      labels.forEach(label -> probabilities.put(label, shares[probabilities.size()]));
      probability = OptionalDouble.of(shares[best]);
    }
    return new Prediction(
        links[best],
        best,
        Optional.of(labels.get(best)),
        probability,
        Collections.unmodifiableMap(probabilities));
  }

  private static double[] shares(double[] links, double largest, DoubleUnaryOperator inverseLink) {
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
