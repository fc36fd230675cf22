package org.onsager.app.result;

import java.util.List;
import org.onsager.core.function.Metric;

/**
 * Two models on the same rows.
 *
 * @param rows how many both predict, each as often as its count says
 * @param values the first model's metric, and the second's
 * @param difference the first less the second
 * @param standardError of the difference. It is paired, so what is hard for both models cancels
 * @param p two-sided, against no difference
 * @param notices what was done to the data
 */
public record Comparison(
    Metric metric,
    long rows,
    List<Double> values,
    double difference,
    double standardError,
    double p,
    List<String> notices) {
  /** Copies the lists. */
  public Comparison {
    values = List.copyOf(values);
    notices = List.copyOf(notices);
  }
}
