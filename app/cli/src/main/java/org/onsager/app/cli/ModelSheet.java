package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.io.RowWriter;
import org.onsager.app.report.Phrases;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.scorer.json.JsonObject;

/** A saved model in the words and the keys of a fit's summary. */
final class ModelSheet {

  private ModelSheet() {}

  static void writeText(Model model, Writer out) throws IOException {
    Provenance.Data data = model.provenance().data();
    String file = data.file().map(name -> " to " + name).orElse("");
    String hash =
        data.sha256()
            .map(sum -> " (SHA-256 " + sum.substring(0, Math.min(12, sum.length())) + ")")
            .orElse("");
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put("Fitted", "by Onsager " + model.provenance().version() + file + hash);
    lines.putAll(model.describe());
    FitSummary.write(lines, out);
    for (Map.Entry<String, Model> part : model.classes().entrySet()) {
      FitSummary.writeClass(part.getKey(), out);
      writeFit(part.getValue(), out);
    }
    if (model.classes().isEmpty()) {
      writeFit(model, out);
    }
  }

  private static void writeFit(Model model, Writer out) throws IOException {
    FitSummary.write(settings(model), out);
    if (model.outputs().isEmpty() && model.kernel().isPresent()) {
      return;
    }
    for (TermTable.Part part : TermTable.parts(model)) {
      if (part.label().isEmpty()) {
        out.write("\n");
      } else {
        FitSummary.writeOutput(model, part.label().get(), out);
      }
      RowWriter rows = Format.TABLE.rows(out, List.of("term", "coefficient"));
      part.terms().stream()
          .filter(term -> term.getValue() != 0)
          .forEach(term -> rows.write(List.of(term.getKey(), term.getValue())));
      rows.finish();
    }
  }

  private static Map<String, String> settings(Model model) {
    Map<String, String> lines = new LinkedHashMap<>();
    Provenance.Settings given = model.provenance().settings();
    String scale = Phrases.scale(given.standardize()) + Phrases.intercept(given.intercept());
    String lambda = Phrases.lambda(given.lambda(), 7);
    if (given instanceof Provenance.Penalized settings) {
      String free = Phrases.unpenalized(settings.unpenalized());
      lines.put("Penalty", settings.penalty() + ", " + lambda + scale + free);
      if (!settings.options().isEmpty()) {
        lines.put("Options", Phrases.options(settings.options()));
      }
      settings
          .tuning()
          .filter(tuning -> tuning.lambdas() > 1)
          .map(tuning -> tuning.lambdas() + " values of lambda, with --select " + tuning.select())
          .ifPresent(among -> lines.put("Tuned", "on " + among));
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
        .ifPresent(by -> lines.put("Risk", Phrases.risk(by.risk()) + ", by " + by.method()));
    if (model.outputs().isEmpty() && model.kernel().isPresent()) {
      lines.put("Kernel", Phrases.kernel(model.kernel().get(), model.centerCoefficients().size()));
      lines.put("Inputs", Names.list(model.columns()));
      lines.put("Intercept", Numbers.rounded(model.intercept(), 7));
    } else {
      int all = Math.max(1, model.outputs().size()) * model.columns().size();
      lines.put("Non-zero", Phrases.size(model.nonzeros(), all));
    }
    return lines;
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
      FitJson.withFilter(model, settings, json).with("iterations", settings.iterations());
    }
    json.with("lambda", given.lambda())
        .with("standardize", given.standardize())
        .withAny(
            "risk", model.risk().map(estimate -> FitJson.risk(estimate.method(), estimate.risk())));
    if (model.outputs().isEmpty()) {
      Optional<Model> linear = Optional.of(model).filter(unused -> model.kernel().isEmpty());
      return json.with("intercept", model.intercept())
          .with("coefficients", linear.map(Model::coefficients))
          .with("nonzeros", linear.map(Model::nonzeros));
    }
    JsonObject outputs = new JsonObject();
    model.outputs().keySet().forEach(label -> outputs.with(label, FitJson.output(model, label)));
    return json.with("nonzeros", model.nonzeros()).with("outputs", outputs);
  }
}
