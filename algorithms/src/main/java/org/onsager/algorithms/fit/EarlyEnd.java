package org.onsager.algorithms.fit;

import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.validation.Tuner;

/**
 * Where a default path may end. Its overfitted end has the most non-zeros, costs most, and is never
 * chosen.
 */
final class EarlyEnd {
  /** How many values of λ are solved before the risk is first looked at. */
  static final int FIRST = 25;

  /** How many must follow the best. */
  private static final int PAST = 12;

  private static final int STEP = RegularizationPath.STRIDE;

  private EarlyEnd() {}

  /** How many more values to solve before looking again; 0 if the minimum is clearly behind. */
  static int stride(Tuner.Assessment assessment) {
    int last = assessment.risks().size() - 1;
    int best = assessment.best().orElse(last);
    return last - best >= PAST && hasRisen(assessment, best, last)
        ? 0
        : STEP * Math.max(1, (best + PAST - last + STEP - 1) / STEP);
  }

  private static boolean hasRisen(Tuner.Assessment assessment, int best, int last) {
    if (assessment.risks().subList(best, last + 1).contains(Optional.empty())
        || assessment.risks().get(0).isEmpty()) {
      return false;
    }
    double least = assessment.risk(best).badness();
    double end = assessment.risk(last).badness();
    double error = assessment.risk(best).standardError().orElse(Double.NaN);
    // Until some signal is found, it may yet lie in the differences of correlated columns.
    boolean signal = assessment.risk(0).badness() - least > error;
    return end - least > (signal ? 0.5 : 2) * error
        && IntStream.range(best, last).allMatch(k -> assessment.risk(k).badness() <= end);
  }
}
