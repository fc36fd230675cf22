package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.onsager.app.CurvePoint;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.io.Json;
import org.onsager.app.io.RowWriter;
import org.onsager.core.Numbers;
import org.onsager.core.validation.Risk;

/** Writes the result of a fit. */
final class FitSummary {
  private static final String INTERCEPT = "(intercept)";
  private static final String STANDARDISED = ", on standardised columns";

  private FitSummary() {}

  static void write(FitResult result, Format format, Writer out) throws IOException {
    if (format == Format.JSON) {
      out.write(Json.document(FitJson.of(result)));
      return;
    }
    Model model = result.model();
    if (format == Format.TABLE) {
      for (Map.Entry<String, String> line : heading(result).entrySet()) {
        out.write(
            String.format(
                    Locale.ROOT, "%-10s %s", line.getKey(), Terminal.printable(line.getValue()))
                + "\n");
      }
      if (model.kernel().isPresent()) {
        return;
      }
      out.write("\n");
    }
    RowWriter rows = format.rows(out, List.of("term", "coefficient"));
    if (model.provenance().settings().intercept()) {
      rows.write(List.of(INTERCEPT, model.intercept()));
    }
    model
        .coefficients()
        .forEach(
            (name, value) -> {
              if (value != 0 || format == Format.CSV) {
                rows.write(List.of(name, value));
              }
            });
    List<Double> onCenters = model.centerCoefficients();
    for (int k = 0; k < onCenters.size(); k++) {
      rows.write(List.of("(center " + (k + 1) + ")", onCenters.get(k)));
    }
    rows.finish();
  }

  private static Map<String, String> heading(FitResult result) {
    Model model = result.model();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Target",
        model.target()
            + model.positiveClass().map(label -> " (positive class: " + label + ")").orElse(""));
    lines.put("Rows", Integer.toString(model.provenance().data().rows()));
    lines.put("Loss", model.loss().spec().toString());
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      describe(settings, result.convergence(), lines);
    } else if (model.provenance().settings() instanceof Provenance.Filtered settings) {
      describe(settings, result, lines);
    }
    lines.put("Objective", Numbers.rounded(result.objective(), 10));
    result
        .risk()
        .ifPresent(
            estimate -> lines.put("Risk", text(estimate.risk()) + ", by " + estimate.method()));
    result.testError().ifPresent(error -> lines.put("Test error", text(error)));
    result
        .chosen()
        .flatMap(CurvePoint::excess)
        .ifPresent(excess -> lines.put("Excess", text(excess)));
    if (model.kernel().isPresent()) {
      lines.put("Intercept", Numbers.rounded(model.intercept(), 7));
    } else {
      lines.put(
          "Non-zero", model.nonzeros() + " of " + model.coefficients().size() + " coefficients");
    }
    return lines;
  }

  private static void describe(
      Provenance.Penalized settings, FitResult.Convergence convergence, Map<String, String> lines) {
    lines.put(
        "Penalty",
        settings.penalty()
            + ", lambda "
            + Numbers.exact(settings.lambda())
            + (settings.standardize() ? STANDARDISED : ""));
    lines.put(
        "Solver",
        convergence.solver()
            + ", converged in "
            + iterations(convergence.iterations())
            + " to optimality "
            + Numbers.rounded(convergence.optimality().orElseThrow(), 2));
  }

  private static void describe(
      Provenance.Filtered settings, FitResult result, Map<String, String> lines) {
    lines.put(
        "Filter",
        settings.filter()
            + (settings.step().isPresent()
                ? ", step " + Numbers.rounded(settings.step().getAsDouble(), 4)
                : "")
            + (settings.standardize() ? STANDARDISED : ""));
    result
        .model()
        .kernel()
        .ifPresent(
            kernel ->
                lines.put(
                    "Kernel",
                    kernel.spec()
                        + ", on "
                        + result.model().centerCoefficients().size()
                        + " centres"));
    String lambda =
        Double.isFinite(settings.lambda())
            ? "lambda " + Numbers.rounded(settings.lambda(), 4)
            : "the constant model";
    lines.put(
        "Stopped",
        (settings.iterations().isPresent()
                ? "after " + iterations(settings.iterations().getAsInt()) + " (" + lambda + ")"
                : "at " + lambda)
            + settings.stop().map(rule -> ", chosen by " + rule).orElse("")
            + (result.convergence().converged() ? "" : ", which had not settled"));
  }

  private static String iterations(int count) {
    return count + (count == 1 ? " iteration" : " iterations");
  }

  private static String text(Risk risk) {
    return risk.metric()
        + " "
        + Numbers.rounded(risk.value(), 5)
        + (risk.standardError().isPresent()
            ? " (standard error " + Numbers.rounded(risk.standardError().getAsDouble(), 2) + ")"
            : "");
  }
}
