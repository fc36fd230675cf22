package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Evaluation;
import org.onsager.core.Numbers;

/** An evaluation as tables for people, or as one long table for programs. */
final class EvaluationTables {
  private EvaluationTables() {}

  static void writeText(Evaluation evaluation, Writer out) throws IOException {
    out.write("Rows       " + evaluation.rows() + "\n\n");
    writeMetrics(evaluation, out);
    if (!evaluation.confusion().isEmpty()) {
      writeConfusion(evaluation, out);
    }
    if (!EvaluationJson.tenths(evaluation).isEmpty()) {
      writeTenths(evaluation, out);
    }
    for (Map.Entry<String, List<Evaluation.Level>> column : evaluation.by().entrySet()) {
      out.write("\n");
      RowWriter levels =
          Format.TABLE.rows(
              out, List.of(column.getKey(), "rows", "actual", "expected", "ratio", "z"));
      column
          .getValue()
          .forEach(
              level ->
                  write(
                      levels,
                      level.at(),
                      level.rows(),
                      level.actual(),
                      rounded(level.expected(), 5),
                      rounded(level.actual() / level.expected(), 3),
                      finite(
                          Math.rint(
                                      10
                                          * (level.actual() - level.expected())
                                          / level.standardError())
                                  / 10
                              + 0.0)));
      levels.finish();
    }
  }

  private static void writeConfusion(Evaluation evaluation, Writer out) throws IOException {
    List<String> header = new ArrayList<>(List.of("true class"));
    evaluation.confusion().keySet().forEach(label -> header.add("as " + label));
    header.addAll(List.of("recall", "precision"));
    out.write("\n");
    RowWriter classes = Format.TABLE.rows(out, header);
    Map<String, OptionalDouble> recall = evaluation.recall();
    Map<String, OptionalDouble> precision = evaluation.precision();
    for (Map.Entry<String, Map<String, Double>> truth : evaluation.confusion().entrySet()) {
      List<@Nullable Object> cells = new ArrayList<>(List.of(truth.getKey()));
      cells.addAll(truth.getValue().values());
      cells.add(brief(recall.getOrDefault(truth.getKey(), OptionalDouble.empty())));
      cells.add(brief(precision.getOrDefault(truth.getKey(), OptionalDouble.empty())));
      classes.write(cells);
    }
    classes.finish();
  }

  private static void writeTenths(Evaluation evaluation, Writer out) throws IOException {
    out.write("\n");
    RowWriter tenths =
        Format.TABLE.rows(
            out,
            List.of(
                evaluation.horizon().isPresent() ? "part" : "tenth",
                "predicted",
                "observed",
                "lift"));
    int number = 0;
    for (Evaluation.Tenth tenth : evaluation.tenths()) {
      Double observed = brief(OptionalDouble.of(tenth.observed()));
      write(tenths, ++number, brief(tenth.predicted()), observed, brief(tenth.lift()));
    }
    tenths.finish();
  }

  /** Each metric beside the constant model's. */
  static void writeMetrics(Evaluation evaluation, Writer out) throws IOException {
    RowWriter rows =
        Format.TABLE.rows(out, List.of("metric", "model", "baseline", "standard error"));
    for (Map<String, Double> values : List.of(evaluation.metrics(), evaluation.calibration())) {
      values.forEach(
          (name, value) ->
              write(
                  rows,
                  name,
                  finite(value),
                  evaluation.baseline().containsKey(name)
                      ? finite(evaluation.baseline().get(name))
                      : "",
                  evaluation.standardErrors().containsKey(name)
                      ? rounded(evaluation.standardErrors().getOrDefault(name, 0.0), 2)
                      : ""));
    }
    rows.finish();
  }

  /** A row for each number of the JSON object, under the keys that lead to it. */
  static void writeCsv(Evaluation evaluation, Writer out) throws IOException {
    RowWriter rows = Format.CSV.rows(out, List.of("section", "name", "column", "value"));
    rows.write(List.of("rows", "", "", evaluation.rows()));
    evaluation.metrics().forEach((name, value) -> write(rows, "metrics", name, "", finite(value)));
    evaluation.baseline().forEach((name, base) -> write(rows, "baseline", name, "", finite(base)));
    for (Map.Entry<String, Map<String, Double>> truth : evaluation.confusion().entrySet()) {
      truth.getValue().forEach((as, n) -> write(rows, "confusion", truth.getKey(), as, finite(n)));
    }
    evaluation.recall().forEach((label, share) -> write(rows, "recall", label, "", finite(share)));
    evaluation
        .precision()
        .forEach((label, share) -> write(rows, "precision", label, "", finite(share)));
    evaluation
        .standardErrors()
        .forEach((name, error) -> write(rows, "standardErrors", name, "", error));
    evaluation.calibration().forEach((name, value) -> write(rows, name, "", "", value));
    evaluation
        .by()
        .forEach(
            (column, levels) ->
                levels.forEach(
                    level ->
                        EvaluationJson.of(level).members().entrySet().stream()
                            .skip(1)
                            .forEach(
                                cell ->
                                    write(
                                        rows,
                                        "by=" + column,
                                        level.at(),
                                        cell.getKey(),
                                        finite(((Number) cell.getValue()).doubleValue())))));
    List<Evaluation.Tenth> tenths = EvaluationJson.tenths(evaluation);
    for (int k = 0; k < tenths.size(); k++) {
      write(rows, "lift", k + 1, "", finite(tenths.get(k).lift()));
    }
    for (int k = 0; k < tenths.size(); k++) {
      write(rows, "calibration", k + 1, "predicted", finite(tenths.get(k).predicted()));
      write(rows, "calibration", k + 1, "observed", finite(tenths.get(k).observed()));
    }
    rows.finish();
  }

  private static void write(RowWriter rows, @Nullable Object... cells) {
    rows.write(Arrays.<@Nullable Object>asList(cells));
  }

  private static @Nullable Double finite(OptionalDouble value) {
    return finite(value.orElse(Double.NaN));
  }

  private static @Nullable Double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : null;
  }

  private static @Nullable Double brief(OptionalDouble value) {
    return finite(Math.rint(1e4 * value.orElse(Double.NaN)) / 1e4);
  }

  private static @Nullable Double rounded(double value, int digits) {
    return Double.isFinite(value) ? Double.valueOf(Numbers.rounded(value, digits)) : null;
  }
}
