package org.onsager.benchmarks.contest;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.benchmarks.accuracy.Rule;

/**
 * What came of starting an entrant once.
 *
 * @param decade its tolerance, as a power of ten
 * @param seconds its quickest run, or the cap at which it was stopped
 * @param measure its rule's measure of the answer; empty if it was stopped
 */
public record Attempt(
    OptionalInt decade, double seconds, OptionalDouble measure, Optional<Footprint> footprint) {
  static Attempt stopped(OptionalInt decade, double cap) {
    return new Attempt(decade, cap, OptionalDouble.empty(), Optional.empty());
  }

  public boolean finished() {
    return measure.isPresent();
  }

  /** Whether it finished, and no fixed limit rejects it. */
  public boolean passes(Rule rule) {
    return finished() && rule.accepts(measure.getAsDouble(), measure).orElseThrow();
  }
}
