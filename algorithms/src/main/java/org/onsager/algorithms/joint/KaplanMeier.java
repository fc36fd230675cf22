package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.survival.RiskSets;

/** The product-limit estimate of the chance to last beyond a time, over all strata together. */
public final class KaplanMeier {
  private final double[] before;
  private final double[] after;
  private final double[] times;

  /**
   * From rows with these weights.
   *
   * @param untilCensored whether what is waited for is the censoring, which at equal times comes
   *     after the events
   */
  public KaplanMeier(Responses rows, double[] weights, boolean untilCensored) {
    double[][] columns = rows.columns().clone();
    columns[Responses.STRATUM] = new double[rows.rows()];
    RiskSets sets = RiskSets.of(new Responses(columns, weights, rows.counts(), rows.size()));
    double[] hazards = new double[sets.ties().size()];
    double atRisk = 0;
    for (int k = 0; k < hazards.length; k++) {
      RiskSets.Tie tie = sets.ties().get(k);
      int[] tied = Arrays.copyOfRange(sets.order(), tie.from(), tie.to());
      double events =
          Arrays.stream(tied).mapToDouble(i -> weights[i] * columns[Responses.EVENT][i]).sum();
      double censored =
          Arrays.stream(tied)
              .mapToDouble(i -> weights[i] * (1 - columns[Responses.EVENT][i]))
              .sum();
      atRisk += censored - Vectors.sum(Vectors.select(weights, tie.leaving()));
      double ending = untilCensored ? censored : events;
      hazards[k] = ending > 0 ? Math.min(1, ending / (atRisk + (untilCensored ? 0 : events))) : 0;
      atRisk += events;
    }
    this.times = columns[Responses.TIME];
    this.before = new double[times.length];
    this.after = new double[times.length];
    double lasting = 1;
    for (int k = hazards.length - 1; k >= 0; k--) {
      RiskSets.Tie tie = sets.ties().get(k);
      for (int place = tie.from(); place < tie.to(); place++) {
        before[sets.order()[place]] = lasting;
        after[sets.order()[place]] = lasting * (1 - hazards[k]);
      }
      lasting *= 1 - hazards[k];
    }
  }

  /** Just before a row's time. */
  public double before(int row) {
    return before[row];
  }

  /** With all that ends at this time. */
  public double at(double time) {
    return IntStream.range(0, times.length)
        .filter(i -> times[i] <= time)
        .mapToDouble(i -> after[i])
        .min()
        .orElse(1);
  }
}
