package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.io.Json;
import org.onsager.app.io.RowWriter;
import org.onsager.core.Numbers;

/** Writes the result of a fit. */
final class FitSummary {
  private static final String INTERCEPT = "(intercept)";

  private FitSummary() {}

  static void write(FitResult result, Format format, Writer out) throws IOException {
    if (format == Format.JSON) {
      out.write(Json.document(json(result)));
      return;
    }
    if (format == Format.TABLE) {
      writeHeading(result, out);
    }
    RowWriter rows = format.rows(out, List.of("term", "coefficient"));
    if (result.model().provenance().settings().intercept()) {
      rows.write(List.of(INTERCEPT, result.model().intercept()));
    }
    result
        .model()
        .coefficients()
        .forEach(
            (name, value) -> {
              if (value != 0 || format == Format.CSV) {
                rows.write(List.of(name, value));
              }
            });
    rows.finish();
  }

  private static Map<String, Object> json(FitResult result) {
    Model model = result.model();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("loss", model.loss().spec());
    json.put("penalty", model.provenance().settings().penalty());
    model.positiveClass().ifPresent(label -> json.put("positiveClass", Labels.typed(label)));
    json.put("rows", model.provenance().data().rows());
    json.put("objective", result.objective());
    json.put("lambda", result.lambda());
    json.put("intercept", model.intercept());
    json.put("coefficients", model.coefficients());
    json.put("nonzeros", model.nonzeros());
    json.put("converged", result.solution().converged());
    json.put("optimality", result.optimality());
    json.put("iterations", result.solution().iterations());
    json.put("solver", result.solution().solver());
    return json;
  }

  private static void writeHeading(FitResult result, Writer out) throws IOException {
    Model model = result.model();
    Provenance.Settings settings = model.provenance().settings();
    int iterations = result.solution().iterations();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Target",
        model.target()
            + model.positiveClass().map(label -> " (positive class: " + label + ")").orElse(""));
    lines.put("Rows", Integer.toString(model.provenance().data().rows()));
    lines.put("Loss", model.loss().spec().toString());
    lines.put(
        "Penalty",
        settings.penalty()
            + ", lambda "
            + Numbers.exact(result.lambda())
            + (settings.standardize() ? ", on standardised columns" : ""));
    lines.put(
        "Solver",
        result.solution().solver()
            + ", converged in "
            + iterations
            + (iterations == 1 ? " iteration" : " iterations")
            + " to optimality "
            + Numbers.rounded(result.optimality(), 2));
    lines.put("Objective", Numbers.rounded(result.objective(), 10));
    lines.put(
        "Non-zero", model.nonzeros() + " of " + model.coefficients().size() + " coefficients");
    for (Map.Entry<String, String> line : lines.entrySet()) {
      out.write(
          String.format(Locale.ROOT, "%-10s %s", line.getKey(), Terminal.printable(line.getValue()))
              + "\n");
    }
    out.write("\n");
  }
}
