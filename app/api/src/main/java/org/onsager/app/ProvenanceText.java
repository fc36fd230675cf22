package org.onsager.app;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.read.Cells;
import org.onsager.app.report.ModelDescription;
import org.onsager.app.report.Overview;
import org.onsager.app.result.TermSize;
import org.onsager.core.Names;
import org.onsager.core.Numbers;

/** Puts a model's provenance in the words of its summary. */
final class ProvenanceText {

  private ProvenanceText() {}

  static ModelDescription describe(Model model, FittedModel fitted, Overview overview) {
    Provenance.Data data = model.provenance().data();
    Provenance.Settings settings = model.provenance().settings();
    Optional<Provenance.Penalized> penalized =
        settings instanceof Provenance.Penalized own ? Optional.of(own) : Optional.empty();
    OptionalInt folds =
        penalized
            .flatMap(Provenance.Penalized::tuning)
            .map(Provenance.Tuning::folds)
            .orElse(OptionalInt.empty());
    String dealing =
        penalized.filter(own -> folds.isPresent()).flatMap(ProvenanceText::dealing).orElse("");
    Map<String, String> lines = new LinkedHashMap<>();
    penalized.ifPresent(own -> put(own, fitted, lines));
    if (settings instanceof Provenance.Additive own) {
      put(own, model.terms(), lines);
    }
    if (settings instanceof Provenance.Filtered own) {
      put(own, fitted, lines);
    }
    return new ModelDescription(
        fitted,
        overview,
        data.rows(),
        data.counts().map(column -> ", counted by " + column).orElse("")
            + data.weights().map(column -> ", weighted by " + column).orElse("")
            + (data.classWeights() == ClassWeights.NONE ? "" : ", with classes of equal weight"),
        model
            .risk()
            .map(by -> new ModelDescription.Estimate(by.risk(), by.method(), folds, dealing)),
        lines,
        settings.intercept(),
        penalized.map(own -> own.lambda() > 0).orElse(true),
        model.classes().values().stream().map(Model::description).toList());
  }

  private static Optional<String> dealing(Provenance.Penalized settings) {
    return settings
        .tuning()
        .flatMap(Provenance.Tuning::foldColumn)
        .map(column -> " from " + column)
        .or(
            () ->
                Optional.ofNullable(settings.options().get(Options.TIME_COLUMN.key()))
                    .map(column -> " in the order of " + column));
  }

  private static void put(
      Provenance.Penalized settings, FittedModel fitted, Map<String, String> lines) {
    int penalties = settings.tuning().map(tuning -> tuning.penalties().size()).orElse(1);
    lines.put(
        "Penalty",
        settings.penalty()
            + (penalties > 1 ? " (the best of " + penalties + ")" : "")
            + (settings.penalty().name().equals("none")
                ? ""
                : ", lambda " + Numbers.rounded(settings.lambda(), 7) + scale(settings))
            + intercept(settings, fitted)
            + (settings.unpenalized().isEmpty()
                ? ""
                : "; unpenalised: " + Names.list(settings.unpenalized())));
    putOptions(settings.options(), lines);
  }

  private static void putOptions(Map<String, String> options, Map<String, String> lines) {
    if (!options.isEmpty()) {
      lines.put(
          "Options",
          options.entrySet().stream()
              .map(option -> option.getKey() + " " + option.getValue())
              .collect(Collectors.joining("; ")));
    }
  }

  private static void put(
      Provenance.Additive settings, List<TermSize> terms, Map<String, String> lines) {
    long pairs = terms.stream().filter(TermSize::isPair).count();
    lines.put(
        "Additive",
        Cells.count(terms.size() - pairs, "term")
            + " of one input and "
            + Cells.count(pairs, "pair")
            + ", with "
            + Math.round(terms.stream().mapToDouble(TermSize::degreesOfFreedom).sum())
            + " degrees of freedom");
    putOptions(settings.options(), lines);
  }

  private static void put(
      Provenance.Filtered settings, FittedModel fitted, Map<String, String> lines) {
    String step =
        settings.step().isPresent()
            ? ", step " + Numbers.rounded(settings.step().getAsDouble(), 4)
            : "";
    lines.put("Filter", settings.filter() + step + scale(settings) + intercept(settings, fitted));
    if (fitted.predictor() instanceof KernelModel sum) {
      lines.put("Kernel", sum.kernel().spec() + ", on " + sum.centers().length + " centres");
    }
    String lambda =
        Double.isFinite(settings.lambda())
            ? "lambda " + Numbers.rounded(settings.lambda(), 4)
            : "the constant model";
    lines.put(
        "Stopped",
        (settings.iterations().isPresent()
                ? "at iteration " + settings.iterations().getAsInt() + " (" + lambda + ")"
                : "at " + lambda)
            + settings.stop().map(rule -> ", chosen by " + rule).orElse(""));
  }

  private static String scale(Provenance.Settings settings) {
    return settings.standardize() ? ", on standardised columns" : "";
  }

  private static String intercept(Provenance.Settings settings, FittedModel fitted) {
    boolean absorbed = fitted.baseline().isPresent() || fitted.thresholds().isPresent();
    return settings.intercept() || absorbed ? "" : "; no intercept";
  }
}
