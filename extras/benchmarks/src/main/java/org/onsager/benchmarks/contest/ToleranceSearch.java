package org.onsager.benchmarks.contest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.onsager.benchmarks.accuracy.Rule;

/**
 * Finds the loosest power of ten at which a peer is accurate. From a first guess it loosens while
 * the peer passes, or tightens while it fails, as long as another run as long as the last fits in
 * the cap.
 */
final class ToleranceSearch {
  private static final int LOOSEST = -1;
  private static final int TIGHTEST = -18;

  private ToleranceSearch() {}

  /** One run at a tolerance, stopped after so many seconds. */
  @FunctionalInterface
  interface Probe {
    Attempt at(int decade, double cap) throws IOException, InterruptedException;
  }

  /** Every attempt; the last is the loosest that passes, or if none does the tightest. */
  static List<Attempt> run(Probe probe, Rule rule, int firstDecade, double cap)
      throws IOException, InterruptedException {
    Attempt last = probe.at(firstDecade, cap);
    List<Attempt> attempts = new ArrayList<>(List.of(last));
    boolean loosening = last.passes(rule);
    int stride = loosening ? 1 : -1;
    double left = cap - last.seconds();
    for (int decade = firstDecade + stride;
        decade >= TIGHTEST
            && decade <= LOOSEST
            && last.finished()
            && last.passes(rule) == loosening
            && last.seconds() <= left;
        decade += stride) {
      last = probe.at(decade, left);
      left -= last.seconds();
      attempts.add(last);
    }
    if (loosening && !last.passes(rule)) {
      Collections.swap(attempts, attempts.size() - 1, attempts.size() - 2);
    }
    return attempts;
  }
}
