package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.onsager.core.linear.Vectors;

/**
 * A mean over trials.
 *
 * @param standardError the sample's standard deviation over √n; empty for a single trial
 */
public record Estimate(double mean, OptionalDouble standardError) {
  /**
   * Each observable that is defined and finite in every trial; a mean over some would be biased.
   */
  static Map<String, Estimate> ofEach(List<Measurement> trials) {
    Map<String, Estimate> estimates = new LinkedHashMap<>();
    for (String key : trials.isEmpty() ? Set.<String>of() : trials.get(0).values().keySet()) {
      double[] values =
          trials.stream()
              .mapToDouble(trial -> trial.values().getOrDefault(key, Double.NaN))
              .toArray();
      if (Arrays.stream(values).noneMatch(Double::isNaN)) {
        estimates.put(key, of(values));
      }
    }
    return Collections.unmodifiableMap(estimates);
  }

  /** The mean of these independent values. */
  public static Estimate of(double[] values) {
    double count = values.length;
    double mean = Vectors.mean(values);
    double spread = Vectors.norm(Vectors.of(values.length, k -> values[k] - mean));
    return new Estimate(
        mean,
        count > 1 && Double.isFinite(spread)
            ? OptionalDouble.of(spread / Math.sqrt(count * (count - 1)))
            : OptionalDouble.empty());
  }
}
