package org.onsager.benchmarks.contest;

import java.util.List;
import java.util.Optional;

/**
 * All that was measured of an entrant.
 *
 * @param best the attempt that counts
 * @param others attempts at other tolerances
 */
public record Result(
    Entrant entrant, Attempt best, List<Attempt> others, Optional<Footprint> footprint) {
  /** Whether it was stopped, or wants a tighter tolerance: its time is then a lower bound. */
  public boolean needsLonger() {
    return !best.finished() || (best.decade().isPresent() && !passes());
  }

  public boolean passes() {
    return best.passes(entrant.rule());
  }
}
