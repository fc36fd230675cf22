package org.onsager.app.curve;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.Measurement;
import org.onsager.app.sweep.Row;
import org.onsager.core.teacher.Observables;

/** Collects a row's cells, leaving out those without a value. */
final class RowBuilder {
  private final Map<String, Object> cells = new LinkedHashMap<>();

  static RowBuilder from(Row row) {
    RowBuilder builder = new RowBuilder();
    builder.cells.putAll(row.cells());
    return builder;
  }

  RowBuilder flag(String key, boolean value) {
    cells.put(key, value);
    return this;
  }

  RowBuilder estimate(String key, Estimate estimate) {
    return number(key, estimate.mean()).number(key + "Se", estimate.standardError());
  }

  RowBuilder number(String key, double value) {
    if (Double.isFinite(value)) {
      cells.put(key, value);
    }
    return this;
  }

  RowBuilder number(String key, OptionalDouble value) {
    return number(key, value.orElse(Double.NaN));
  }

  RowBuilder observables(Observables observables) {
    return measurement(Measurement.of(observables, Optional.empty()));
  }

  RowBuilder measurement(Measurement measurement) {
    measurement.values().forEach(this::number);
    return this;
  }

  /** The row, which is converged unless there is a reason why not. */
  Row convergedUnless(String reason) {
    return build(reason.isEmpty(), reason);
  }

  Row build(boolean converged, String note) {
    cells.put("converged", converged);
    cells.put("note", note.strip());
    return new Row(cells);
  }
}
