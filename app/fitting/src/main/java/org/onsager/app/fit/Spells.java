package org.onsager.app.fit;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.Optional;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.app.io.Options;
import org.onsager.app.read.TrainingData;
import org.onsager.core.Message;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/** Tells whether rows with start times are the successive spells of the same subjects. */
final class Spells {
  /** Late entries meet the ends of other rows only by chance. */
  private static final double CONTINUED = 0.9;

  private Spells() {}

  /** Whether some rows share a value of this column, and no two of those are at risk at once. */
  static boolean areJoinedBy(double[] key, TrainingData data) {
    if (data.outputs().start().isEmpty()) {
      return false;
    }
    double[][] responses = data.samples().responses();
    Partition subjects = Partition.of(key);
    double[] ends = Vectors.filled(subjects.size(), Double.NEGATIVE_INFINITY);
    for (int i : Vectors.order(responses[Responses.TIME])) {
      if (responses[Responses.START][i] < ends[subjects.codes()[i]]) {
        return false;
      }
      ends[subjects.codes()[i]] = responses[Responses.TIME][i];
    }
    return subjects.size() < key.length;
  }

  /**
   * For rows that were taken to be independent, though most late ones start just where another
   * ends.
   */
  static Optional<Message> notice(TrainingData data) {
    return data.outputs()
        .start()
        .filter(column -> continueOthers(data.samples().responses()))
        .map(
            column ->
                Message.format(
                        "Most rows that start late do so where another ends, as a subject's later"
                            + " rows would. They are taken to be independent, so the risk and any"
                            + " standard errors may be too small.")
                    .mend("Name the column of subjects with %s.", Options.FOLD_COLUMN));
  }

  private static boolean continueOthers(double[][] responses) {
    Multiset<Double> ends = HashMultiset.create(Doubles.asList(responses[Responses.TIME]));
    double first = Arrays.stream(responses[Responses.START]).min().orElseThrow();
    double[] late =
        Arrays.stream(responses[Responses.START]).filter(start -> start > first).toArray();
    return Arrays.stream(late).filter(ends::remove).count() > CONTINUED * late.length;
  }
}
