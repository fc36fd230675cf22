package org.onsager.benchmarks.suite;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.benchmarks.contest.Result;

/** Onsager beside the peers on one task. */
record Standing(String task, Result onsager, List<Result> peers, OptionalDouble target) {
  /** The fastest accurate peer, or if none is accurate the fastest of the rest. */
  Optional<Result> rival() {
    return peers.stream()
        .min(
            Comparator.comparing((Result peer) -> !peer.passes())
                .thenComparingDouble(peer -> peer.best().seconds()));
  }

  /** Empty if the rule needs a peer's answer, and there is none. */
  Optional<Boolean> isAccurate() {
    OptionalDouble ofPeer =
        rival().map(peer -> peer.best().measure()).orElse(OptionalDouble.empty());
    return onsager.entrant().rule().accepts(onsager.best().measure().orElse(Double.NaN), ofPeer);
  }

  double ratio(Result peer) {
    return peer.best().seconds() / onsager.best().seconds();
  }

  /** "unknown" where a bound on the ratio, or a missing answer, does not settle it. */
  String meetsTarget(Result rival) {
    if (target.isEmpty()) {
      return "";
    }
    if (!isAccurate().orElse(true)) {
      return "no";
    }
    if (ratio(rival) < target.getAsDouble()) {
      return rival.passes() ? "no" : "unknown";
    }
    return isAccurate().isPresent() && (rival.passes() || rival.needsLonger()) ? "yes" : "unknown";
  }
}
