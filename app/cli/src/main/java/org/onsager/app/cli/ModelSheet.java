package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.io.RowWriter;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.json.JsonObject;

/** A saved model in the words and the keys of a fit's summary. */
final class ModelSheet {
  private static final String INTERCEPT = "(intercept)";

  private ModelSheet() {}

  static void writeText(Model model, Writer out) throws IOException {
    Provenance provenance = model.provenance();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Fitted",
        "by Onsager "
            + provenance.version()
            + provenance.data().file().map(file -> " to " + file).orElse("")
            + provenance
                .data()
                .sha256()
                .map(hash -> " (SHA-256 " + hash.substring(0, Math.min(12, hash.length())) + ")")
                .orElse(""));
    lines.putAll(model.describe());
    write(lines, out);
    for (Map.Entry<String, Model> part : model.classes().entrySet()) {
      out.write("\n");
      write(Map.of("Class", part.getKey() + " against the rest"), out);
      writeFit(part.getValue(), out);
    }
    if (model.classes().isEmpty()) {
      writeFit(model, out);
    }
  }

  private static void writeFit(Model model, Writer out) throws IOException {
    write(settings(model), out);
    for (Map.Entry<String, Map<String, Double>> part : parts(model).entrySet()) {
      if (model.outputs().isEmpty() && model.kernel().isPresent()) {
        return;
      }
      out.write("\n");
      if (!model.outputs().isEmpty()) {
        write(Map.of(model.hasProbabilities() ? "Class" : "Target", part.getKey()), out);
      }
      RowWriter rows = Format.TABLE.rows(out, List.of("term", "coefficient"));
      part.getValue().entrySet().stream()
          .filter(term -> term.getValue() != 0)
          .forEach(term -> rows.write(List.of(term.getKey(), term.getValue())));
      rows.finish();
    }
  }

  private static Map<String, String> settings(Model model) {
    Map<String, String> lines = new LinkedHashMap<>();
    Provenance.Settings given = model.provenance().settings();
    String scale =
        (given.standardize() ? ", on standardised columns" : "")
            + (given.intercept() ? "" : "; no intercept");
    String lambda =
        Double.isFinite(given.lambda())
            ? "lambda " + Numbers.rounded(given.lambda(), 7)
            : "the constant model";
    if (given instanceof Provenance.Penalized settings) {
      lines.put(
          "Penalty",
          settings.penalty()
              + ", "
              + lambda
              + scale
              + (settings.unpenalized().isEmpty()
                  ? ""
                  : "; unpenalised: " + Names.list(settings.unpenalized())));
      if (!settings.options().isEmpty()) {
        lines.put(
            "Options",
            settings.options().entrySet().stream()
                .map(option -> option.getKey() + " " + option.getValue())
                .collect(Collectors.joining("; ")));
      }
      settings
          .tuning()
          .filter(tuning -> tuning.lambdas() > 1)
          .ifPresent(
              tuning ->
                  lines.put(
                      "Tuned",
                      "on "
                          + tuning.lambdas()
                          + " values of lambda, with --select "
                          + tuning.select()));
    } else if (given instanceof Provenance.Filtered settings) {
      lines.put("Filter", settings.filter() + scale);
      lines.put(
          "Stopped",
          (settings.iterations().isPresent()
                  ? "at iteration " + settings.iterations().getAsInt() + " (" + lambda + ")"
                  : "at " + lambda)
              + settings.stop().map(rule -> ", chosen by " + rule).orElse(""));
    }
    model
        .risk()
        .ifPresent(
            estimate -> lines.put("Risk", text(estimate.risk()) + ", by " + estimate.method()));
    if (model.outputs().isEmpty() && model.kernel().isPresent()) {
      lines.put(
          "Kernel",
          model.kernel().get().spec() + ", on " + model.centerCoefficients().size() + " centres");
      lines.put("Inputs", Names.list(model.columns()));
      lines.put("Intercept", Numbers.rounded(model.intercept(), 7));
    } else {
      lines.put(
          "Non-zero",
          model.nonzeros()
              + " of "
              + Math.max(1, model.outputs().size()) * model.columns().size()
              + " coefficients");
    }
    return lines;
  }

  private static String text(Risk risk) {
    return risk.metric()
        + " "
        + Numbers.rounded(risk.value(), 5)
        + (risk.standardError().isPresent()
            ? " (standard error " + Numbers.rounded(risk.standardError().getAsDouble(), 2) + ")"
            : "");
  }

  private static void write(Map<String, String> lines, Writer out) throws IOException {
    for (Map.Entry<String, String> line : lines.entrySet()) {
      out.write(
          String.format(Locale.ROOT, "%-10s %s", line.getKey(), Terminal.printable(line.getValue()))
              + "\n");
    }
  }

  /** Every coefficient, as {@code fit} writes them. */
  static void writeCsv(Model model, Writer out) throws IOException {
    List<String> header = new ArrayList<>(List.of("term", "coefficient"));
    boolean several = !model.classes().isEmpty() || !model.outputs().isEmpty();
    if (several) {
      header.add(0, model.classes().isEmpty() ? "output" : "class");
    }
    RowWriter rows = Format.CSV.rows(out, header);
    parts(model)
        .forEach(
            (label, terms) ->
                terms.forEach(
                    (name, value) ->
                        rows.write(List.of(label, name, value).subList(several ? 0 : 1, 3))));
    rows.finish();
  }

  /** By class or target, the intercept and the coefficients. */
  private static Map<String, Map<String, Double>> parts(Model model) {
    Map<String, Map<String, Double>> parts = new LinkedHashMap<>();
    model.classes().forEach((label, part) -> parts.put(label, terms(part)));
    model
        .outputs()
        .keySet()
        .forEach(
            label ->
                parts.put(label, terms(model, model.intercept(label), model.coefficients(label))));
    return parts.isEmpty() ? Map.of(model.target(), terms(model)) : parts;
  }

  private static Map<String, Double> terms(Model model) {
    Map<String, Double> terms = terms(model, model.intercept(), model.coefficients());
    List<Double> onCenters = model.centerCoefficients();
    IntStream.range(0, onCenters.size())
        .forEach(k -> terms.put("(center " + (k + 1) + ")", onCenters.get(k)));
    return terms;
  }

  private static Map<String, Double> terms(
      Model model, double intercept, Map<String, Double> coefficients) {
    Map<String, Double> terms = new LinkedHashMap<>();
    if (model.provenance().settings().intercept()) {
      terms.put(INTERCEPT, intercept);
    }
    terms.putAll(coefficients);
    return terms;
  }

  static JsonObject json(Model model) {
    Provenance.Data data = model.provenance().data();
    JsonObject json =
        new JsonObject()
            .with("onsager", model.provenance().version())
            .with("file", data.file())
            .with("sha256", data.sha256())
            .with("rows", data.rows())
            .withAny("weights", data.weights())
            .withAny("counts", data.counts())
            .with("target", model.target())
            .with("loss", model.lossSpec());
    if (model.classes().isEmpty()) {
      return withFit(model, json);
    }
    JsonObject classes = new JsonObject();
    model.classes().forEach((label, part) -> classes.with(label, withFit(part, new JsonObject())));
    return json.with("multiclass", "one-versus-rest").with("classes", classes);
  }

  private static JsonObject withFit(Model model, JsonObject json) {
    Provenance.Settings given = model.provenance().settings();
    json.withAny("positiveClass", model.positiveClass().map(Labels::typed))
        .withAny("threshold", model.threshold().stream().boxed().findFirst());
    if (given instanceof Provenance.Penalized settings) {
      json.with("penalty", settings.penalty())
          .with("unpenalized", settings.unpenalized())
          .with("options", settings.options());
    } else if (given instanceof Provenance.Filtered settings) {
      json.with("filter", settings.filter())
          .with("kernel", model.kernel().map(Kernel::spec))
          .with("centers", model.kernel().map(kernel -> model.centerCoefficients().size()))
          .with("step", settings.step())
          .with("stop", settings.stop())
          .with("iterations", settings.iterations());
    }
    json.with("lambda", given.lambda())
        .with("standardize", given.standardize())
        .withAny(
            "risk",
            model
                .risk()
                .map(
                    estimate ->
                        new JsonObject()
                            .with("method", estimate.method())
                            .with("metric", estimate.risk().metric())
                            .with("value", estimate.risk().value())
                            .with("standardError", estimate.risk().standardError())));
    if (model.outputs().isEmpty()) {
      Optional<Model> linear = Optional.of(model).filter(unused -> model.kernel().isEmpty());
      return json.with("intercept", model.intercept())
          .with("coefficients", linear.map(Model::coefficients))
          .with("nonzeros", linear.map(Model::nonzeros));
    }
    JsonObject outputs = new JsonObject();
    model
        .outputs()
        .keySet()
        .forEach(
            label ->
                outputs.with(
                    label,
                    new JsonObject()
                        .with("intercept", model.intercept(label))
                        .with("coefficients", model.coefficients(label))));
    return json.with("nonzeros", model.nonzeros()).with("outputs", outputs);
  }
}
