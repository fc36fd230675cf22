package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;

/** One trial's numbers under the keys of the rows, without those undefined or not finite. */
public record Measurement(Map<String, Double> values) implements Serializable {
  /** The key of a rate of convergence. */
  public static final String RATE = "rate";

  /** The key of an iterate's root mean squared distance to the optimum. */
  public static final String DISTANCE = "distance";

  /** The keys of a {@link Clusters.Boundary}. */
  public static final List<String> BOUNDARY =
      List.of("intercept", "falseNegativeRate", "falsePositiveRate");

  public static Measurement of(Observables observables, Optional<Clusters.Boundary> boundary) {
    Measurement all = new Measurement(Map.of());
    for (Observable observable : Observable.values()) {
      all = all.with(observable.toString(), observable.of(observables).orElse(Double.NaN));
    }
    return boundary.isEmpty()
        ? all
        : all.with(BOUNDARY.get(0), boundary.get().intercept())
            .with(BOUNDARY.get(1), boundary.get().falseNegativeRate())
            .with(BOUNDARY.get(2), boundary.get().falsePositiveRate());
  }

  Measurement with(String key, double value) {
    Map<String, Double> more = new LinkedHashMap<>(values);
    more.put(key, value);
    return Double.isFinite(value) ? new Measurement(more) : this;
  }
}
