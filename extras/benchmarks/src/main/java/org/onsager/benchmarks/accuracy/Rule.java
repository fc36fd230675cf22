package org.onsager.benchmarks.accuracy;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.onsager.core.Numbers;

/**
 * When an answer counts as accurate: a measure of it must not exceed a limit.
 *
 * @param digits how many of the measure's are worth printing
 * @param relative whether the limit is a multiple of the peer's measure
 */
public record Rule(
    String quantity,
    int digits,
    ToDoubleFunction<double[]> measure,
    double limit,
    boolean relative) {
  public static Rule atMost(
      double limit, String quantity, int digits, ToDoubleFunction<double[]> measure) {
    return new Rule(quantity, digits, measure, limit, false);
  }

  public static Rule besidePeer(
      double factor, String quantity, int digits, ToDoubleFunction<double[]> measure) {
    return new Rule(quantity, digits, measure, factor, true);
  }

  /** NaN never passes. There is no verdict if the rule needs a peer's measure and has none. */
  public Optional<Boolean> accepts(double measured, OptionalDouble ofPeer) {
    if (!relative) {
      return Optional.of(measured <= limit);
    }
    return ofPeer.stream().mapToObj(reference -> measured <= limit * reference).findFirst();
  }

  public String describe(double measured) {
    return quantity
        + " "
        + (Double.isFinite(measured) ? Numbers.rounded(measured, digits) : "undefined");
  }
}
