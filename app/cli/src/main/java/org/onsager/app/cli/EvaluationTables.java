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

/** An evaluation as tables for people, or as one long table for programs. */
final class EvaluationTables {
  private EvaluationTables() {}

  static void writeText(Evaluation evaluation, Writer out) throws IOException {
    out.write("Rows       " + evaluation.rows() + "\n\n");
    writeMetrics(evaluation, out);
    if (evaluation.confusion().isEmpty()) {
      return;
    }
    List<String> header = new ArrayList<>(List.of("true class"));
    evaluation.confusion().keySet().forEach(label -> header.add("as " + label));
    header.addAll(List.of("recall", "precision"));
    out.write("\n");
    RowWriter classes = Format.TABLE.rows(out, header);
    Map<String, OptionalDouble> recall = evaluation.recall();
    Map<String, OptionalDouble> precision = evaluation.precision();
    evaluation
        .confusion()
        .forEach(
            (label, counts) -> {
              List<@Nullable Object> cells = new ArrayList<>(List.of(label));
              cells.addAll(counts.values());
              cells.add(brief(recall.getOrDefault(label, OptionalDouble.empty())));
              cells.add(brief(precision.getOrDefault(label, OptionalDouble.empty())));
              classes.write(cells);
            });
    classes.finish();
    out.write("\n");
    RowWriter tenths = Format.TABLE.rows(out, List.of("tenth", "predicted", "observed", "lift"));
    int number = 0;
    for (Evaluation.Tenth tenth : evaluation.tenths()) {
      tenths.write(
          Arrays.<@Nullable Object>asList(
              ++number,
              brief(tenth.predicted()),
              brief(OptionalDouble.of(tenth.observed())),
              brief(tenth.lift())));
    }
    tenths.finish();
  }

  /** Each metric beside the constant model's. */
  static void writeMetrics(Evaluation evaluation, Writer out) throws IOException {
    RowWriter rows = Format.TABLE.rows(out, List.of("metric", "model", "baseline"));
    evaluation
        .metrics()
        .forEach(
            (name, value) ->
                rows.write(
                    Arrays.<@Nullable Object>asList(
                        name, finite(value), finite(evaluation.baseline().get(name)))));
    rows.finish();
  }

  /** A row for each number of the JSON object, under the keys that lead to it. */
  static void writeCsv(Evaluation evaluation, Writer out) throws IOException {
    RowWriter rows = Format.CSV.rows(out, List.of("section", "name", "column", "value"));
    rows.write(List.of("rows", "", "", evaluation.rows()));
    evaluation
        .metrics()
        .forEach((name, value) -> write(rows, "metrics", name, "", OptionalDouble.of(value)));
    evaluation
        .baseline()
        .forEach((name, value) -> write(rows, "baseline", name, "", OptionalDouble.of(value)));
    evaluation
        .confusion()
        .forEach(
            (truth, counts) ->
                counts.forEach(
                    (label, count) ->
                        write(rows, "confusion", truth, label, OptionalDouble.of(count))));
    evaluation.recall().forEach((label, value) -> write(rows, "recall", label, "", value));
    evaluation.precision().forEach((label, value) -> write(rows, "precision", label, "", value));
    List<Evaluation.Tenth> tenths =
        evaluation.confusion().isEmpty() ? List.of() : evaluation.tenths();
    for (int k = 0; k < tenths.size(); k++) {
      write(rows, "lift", k + 1, "", tenths.get(k).lift());
    }
    for (int k = 0; k < tenths.size(); k++) {
      write(rows, "calibration", k + 1, "predicted", tenths.get(k).predicted());
      write(rows, "calibration", k + 1, "observed", OptionalDouble.of(tenths.get(k).observed()));
    }
    rows.finish();
  }

  private static void write(
      RowWriter rows, String section, Object name, String column, OptionalDouble value) {
    rows.write(
        Arrays.<@Nullable Object>asList(section, name, column, finite(value.orElse(Double.NaN))));
  }

  private static @Nullable Double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : null;
  }

  private static @Nullable Double brief(OptionalDouble value) {
    return finite(Math.rint(1e4 * value.orElse(Double.NaN)) / 1e4);
  }
}
