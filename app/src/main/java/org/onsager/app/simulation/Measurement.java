package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;

/** The {@link Observables} of one trial as plain data, without those undefined or not finite. */
record Measurement(Map<Observable, Double> values) implements Serializable {
  static Measurement of(Observables observables) {
    Map<Observable, Double> values = new EnumMap<>(Observable.class);
    for (Observable observable : Observable.values()) {
      observable.of(observables).stream()
          .filter(Double::isFinite)
          .forEach(value -> values.put(observable, value));
    }
    return new Measurement(values);
  }

  boolean has(Observable observable) {
    return values.containsKey(observable);
  }

  double get(Observable observable) {
    return Objects.requireNonNull(values.get(observable));
  }
}
