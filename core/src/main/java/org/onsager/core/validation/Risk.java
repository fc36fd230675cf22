package org.onsager.core.validation;

import java.util.OptionalDouble;
import org.onsager.core.function.Metric;

/** An estimate of a model's error on new rows. */
public record Risk(Metric metric, double value, OptionalDouble standardError) {
  /** The value, signed so that less is better. */
  public double badness() {
    return metric.ranks() ? -value : value;
  }
}
