package org.onsager.algorithms.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.joint.KaplanMeier;
import org.onsager.core.Numbers;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/**
 * A survival model's chances of an event by one time, beside what happened. A row that is censored
 * earlier has no outcome, so the others are weighted by the inverse of their chance not to have
 * been censored, as Graf and others proposed.
 */
public final class Horizon {
  /** Fewer rows give no Kaplan–Meier estimate that is worth drawing. */
  private static final int GROUP_ROWS = 25;

  private final Samples rows;
  private final Responses responses;
  private final double time;
  private final double[] predicted;

  /**
   * For rows that all have a weight, with each one's predicted chance. They have no {@link
   * #obstacle}.
   */
  public Horizon(Samples rows, double time, double[] predicted) {
    this.rows = rows;
    this.responses = rows.asResponses();
    this.time = time;
    this.predicted = predicted;
  }

  /** Why these rows cannot be judged at this time, as a clause. */
  public static Optional<String> obstacle(Samples rows, double time) {
    double[] times = rows.responses()[Responses.TIME];
    double first =
        IntStream.range(0, times.length)
            .filter(i -> rows.responses()[Responses.EVENT][i] > 0)
            .mapToDouble(i -> times[i])
            .min()
            .orElse(0);
    if (rows.responses().length > Responses.START
        && Arrays.stream(rows.responses()[Responses.START]).anyMatch(start -> start >= first)) {
      return Optional.of(
          "some rows start late, so they do not show what becomes of a subject from the outset");
    }
    if (time >= Vectors.largest(times)) {
      return Optional.of(
          "no row is followed beyond it; the last time is "
              + Numbers.exact(Vectors.largest(times)));
    }
    return time < first
        ? Optional.of("no row has an event by then; the first is at " + Numbers.exact(first))
        : Optional.empty();
  }

  /** The Brier score. Groups are as in {@link RunningMean}. */
  public Statistic brier(int[] groups) {
    return brier(predicted, groups);
  }

  /** That of the rows' own Kaplan–Meier estimate. */
  public double baseline() {
    return brier(
            Vectors.filled(predicted.length, observed(responses)), Measures.alone(predicted.length))
        .value();
  }

  private Statistic brier(double[] chances, int[] groups) {
    KaplanMeier followed = new KaplanMeier(responses, responses.weights(), true);
    double lasting = followed.at(time);
    double[][] columns = responses.columns();
    RunningMean mean = new RunningMean();
    mean.addAll(
        Vectors.of(
            chances.length,
            i ->
                columns[Responses.TIME][i] > time
                    ? chances[i] * chances[i] / lasting
                    : columns[Responses.EVENT][i]
                        * (1 - chances[i])
                        * (1 - chances[i])
                        / followed.before(i)),
        rows,
        groups);
    return new Statistic(mean.mean(), mean.standardError());
  }

  private double observed(Responses part) {
    return 1 - new KaplanMeier(part, part.weights(), false).at(time);
  }

  /**
   * The rows in up to ten parts of about equal weight, from the highest chance down. Equal chances
   * stay together.
   */
  public <T> List<T> parts(Ranking.Tenth<T> part) {
    int count = (int) Math.max(2, Math.min(10, responses.size() / GROUP_ROWS));
    int[] order = Vectors.order(Vectors.scaled(-1, predicted));
    int[] parts = new int[order.length];
    double above = 0;
    for (int k = 0; k < order.length; k++) {
      double weight = responses.weights()[order[k]];
      parts[order[k]] =
          k > 0 && predicted[order[k]] == predicted[order[k - 1]]
              ? parts[order[k - 1]]
              : Math.min(count - 1, (int) (count * (above + weight / 2)));
      above += weight;
    }
    double overall = observed(responses);
    return IntStream.range(0, count)
        .mapToObj(k -> Vectors.where(parts.length, i -> parts[i] == k))
        .filter(own -> own.length > 0)
        .map(
            own -> {
              Responses members = rows.selectRows(own).asResponses();
              double seen = observed(members);
              return part.of(
                  OptionalDouble.of(
                      ConstantModel.mean(Vectors.select(predicted, own), members.weights())),
                  seen,
                  OptionalDouble.of(seen / overall));
            })
        .toList();
  }
}
