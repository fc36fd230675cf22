package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FilterReport;
import org.onsager.app.io.Json;
import org.onsager.app.io.RowWriter;
import org.onsager.core.Numbers;
import org.onsager.core.filter.Regime;

/**
 * A {@link FilterReport} as text for people, as CSV with a row for each regime, or as a JSON
 * object.
 */
record FilterSheet(FilterReport report) {
  private static final String CAVEAT = "up to constants";

  void write(Format format, Writer out) throws IOException {
    switch (format) {
      case TABLE -> table(out);
      case CSV -> csv(out);
      case JSON -> json(out);
    }
  }

  private void json(Writer out) throws IOException {
    Map<String, @Nullable Object> bounds = new LinkedHashMap<>();
    report
        .residualBounds()
        .forEach(bound -> bounds.put(Numbers.exact(bound.order()), cell(bound.value())));
    Map<String, @Nullable Object> object = constants();
    object.put("F", bounds);
    object.put("size", report.samples());
    object.put("boundsHold", CAVEAT);
    object.put("regimes", report.regimes().stream().map(this::regime).toList());
    out.write(Json.document(object));
  }

  private void csv(Writer out) throws IOException {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (FilterReport.Advice advice : report.regimes()) {
      Map<String, @Nullable Object> row = constants();
      report.residualBounds().forEach(bound -> row.put(name(bound), cell(bound.value())));
      row.put("size", report.samples());
      row.put("boundsHold", CAVEAT);
      row.putAll(regime(advice));
      rows.add(row);
    }
    RowWriter csv = Format.CSV.rows(out, List.copyOf(rows.get(0).keySet()));
    rows.forEach(row -> csv.write(new ArrayList<>(row.values())));
    csv.finish();
  }

  private void table(Writer out) throws IOException {
    OptionalDouble declared = report.declaredQualification();
    RowWriter head = Format.TABLE.rows(out, List.of("Filter", report.filter().toString()));
    head.write(
        List.of(
            "Qualification",
            text(report.qualification(), 3)
                + " measured, "
                + (declared.isPresent() ? text(declared.getAsDouble(), 6) : "none")
                + " declared"));
    head.write(List.of("E", text(report.gainBound(), 4)));
    report
        .residualBounds()
        .forEach(bound -> head.write(List.of(name(bound), text(bound.value(), 4))));
    head.finish();
    out.write(
        "\nFor n = "
            + report.samples()
            + " samples and the time τ = 1/λ. These hold only "
            + CAVEAT
            + ".\n\n");
    List<Map<String, @Nullable Object>> regimes =
        report.regimes().stream().map(this::regime).toList();
    List<String> columns = new ArrayList<>(List.of(""));
    report.regimes().forEach(advice -> columns.add(advice.name()));
    RowWriter body = Format.TABLE.rows(out, columns);
    for (String key : regimes.get(0).keySet()) {
      if (!key.equals("regime") && regimes.stream().anyMatch(regime -> regime.get(key) != null)) {
        List<@Nullable Object> line = new ArrayList<>(List.of(key));
        regimes.forEach(
            regime ->
                line.add(
                    regime.get(key) instanceof Double number
                        ? text(number, 4)
                        : Objects.toString(regime.get(key), "NA")));
        body.write(line);
      }
    }
    body.finish();
  }

  private Map<String, @Nullable Object> constants() {
    OptionalDouble declared = report.declaredQualification();
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put("filter", report.filter().toString());
    cells.put("qualification", cell(report.qualification()));
    cells.put("declaredQualification", declared.isPresent() ? cell(declared.getAsDouble()) : null);
    cells.put("E", cell(report.gainBound()));
    return cells;
  }

  private Map<String, @Nullable Object> regime(FilterReport.Advice advice) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put("regime", advice.name());
    if (advice.regime() instanceof Regime.Smooth smooth) {
      double order = 2 * smooth.smoothness() + 1;
      cells.put("smoothness", smooth.smoothness());
      cells.put("boundFormula", "τ^-" + text(order, 3) + " + τ/n");
      cells.put("timeFormula", "n^" + text(1 / (order + 1), 3));
      cells.put("rateFormula", "n^-" + text(order / (order + 1), 3));
    } else if (advice.regime() instanceof Regime.Hard hard) {
      cells.put("smoothness", null);
      cells.put("boundFormula", "1/log τ + (log τ)/n + τ/n^2");
      cells.put("timeFormula", "n^" + text(hard.exponent(), 6));
      cells.put("rateFormula", "1/log n");
    }
    cells.put("time", advice.time());
    cells.put(
        "iterations", advice.iterations().isPresent() ? advice.iterations().getAsInt() : null);
    cells.put("lambda", 1 / advice.time());
    cells.put("bound", cell(advice.regime().bound(advice.time(), report.samples())));
    cells.put("rate", advice.regime().rate(report.samples()));
    cells.put("effectiveDimension", advice.effectiveDimension());
    return cells;
  }

  private static String name(FilterReport.ResidualBound bound) {
    return "F_" + Numbers.exact(bound.order());
  }

  /** JSON has no infinite number, and null stands for no value. */
  private static Object cell(double value) {
    return Double.isInfinite(value) ? "Infinity" : (Object) value;
  }

  private static String text(double value, int digits) {
    return Double.isInfinite(value) ? "Infinity" : Numbers.rounded(value, digits);
  }
}
