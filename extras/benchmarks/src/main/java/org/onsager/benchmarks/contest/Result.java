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
  public boolean passes() {
    return best.passes(entrant.rule());
  }
}
