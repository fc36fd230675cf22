package org.onsager.app.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.TermSizes;
import org.onsager.core.Numbers;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;

/**
 * What can be said of a model whether it was just fitted or read from its file.
 *
 * @param rows how many were fitted
 * @param weighing a clause on their counts and weights, or none
 * @param settings the labelled lines on how it was regularised
 * @param penalized false if its coefficients are those of the plain fit
 * @param classes the model of each class against the rest, if it was fitted so
 */
public record ModelDescription(
    FittedModel model,
    Overview overview,
    long rows,
    String weighing,
    Optional<Estimate> risk,
    Map<String, String> settings,
    boolean intercept,
    boolean penalized,
    List<ModelDescription> classes) {

  /**
   * A risk, and how it was estimated.
   *
   * @param method the name of a tuner or a stopping rule
   * @param dealing a clause on what the folds came from, or none
   */
  public record Estimate(Risk risk, String method, OptionalInt folds, String dealing) {
    private String text(FittedModel model) {
      String by =
          switch (method) {
            case "alo" -> "leave-one-out";
            case "cv" -> "cross-validation";
            case "gcv" -> "generalised cross-validation";
            case "holdout" -> "holding some rows out";
            default -> method;
          };
      return Wording.format(
          "%s on new rows, by %s%s%s",
          Wording.figure(risk, model),
          by,
          Wording.when(folds.isPresent(), " on %s", Wording.count(folds.orElse(0), "fold")),
          dealing);
    }
  }

  /** The target, the rows and the loss, in a new map. */
  public Map<String, String> data() {
    Schema schema = model.schema();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Target",
        schema.target()
            + schema.classes().map(pair -> " (positive class: " + pair.positive() + ")").orElse("")
            + Wording.when(
                model.classLabels().size() > 2, " (%s classes)", model.classLabels().size())
            + model
                .strata()
                .map(strata -> ", with " + strata.levels().size() + " strata in " + strata.name())
                .orElse(""));
    lines.put("Rows", Wording.count(rows) + weighing);
    model.baseline().ifPresent(baseline -> lines.put("Events", events(baseline.event())));
    lines.put("Loss", model.criterion().spec().toString());
    model
        .threshold()
        .ifPresent(
            from ->
                lines.put(
                    "Threshold", "positive from the probability " + Numbers.rounded(from, 7)));
    return lines;
  }

  private String events(String column) {
    String from =
        model
            .baseline()
            .flatMap(Baseline::start)
            .map(start -> ", at risk after " + start)
            .orElse("");
    String where = "where " + column + " is " + model.schema().events().get(0) + from;
    return overview
        .events
        .map(
            count ->
                Wording.format(
                    "%s, %s; %s censored",
                    Wording.count(count),
                    where,
                    Wording.count(rows - count, "row") + (rows - count == 1 ? " is" : " are")))
        .orElse(where);
  }

  /** The total and the risk, in a new map. */
  Map<String, String> errors() {
    Map<String, String> lines = new LinkedHashMap<>();
    overview.total.ifPresent(total -> lines.put("Total", text(total)));
    risk.ifPresent(estimate -> lines.put("Risk", estimate.text(model)));
    return lines;
  }

  private String text(Overview.Total total) {
    double excess = total.predicted() / total.actual() - 1;
    return Wording.format(
        "%s predicted and %s actual over the training rows%s%s",
        Wording.number(total.predicted(), 4),
        Wording.number(total.actual(), 4),
        weighing,
        Wording.when(
            Math.abs(excess) >= 0.001 && total.actual() > 0,
            ": %s too %s",
            Wording.percent(Math.abs(excess)),
            excess > 0 ? "high" : "low"));
  }

  /** So many of the inputs that move the link most. A kernel has none. */
  public List<String> mainInputs(int most) {
    if (!(model.schema().layout() instanceof Layout.Named named)) {
      return List.of();
    }
    Map<String, Double> sizes = new HashMap<>();
    TermSizes.of(model)
        .forEach(
            term ->
                term.inputs().forEach(input -> sizes.merge(input, term.importance(), Math::hypot)));
    for (Predictor output : model.isAdditive() ? List.<Predictor>of() : model.predictors()) {
      Map<String, Double> coefficients = model.coefficients(output);
      named
          .features()
          .forEach(
              feature ->
                  feature
                      .names()
                      .forEach(
                          column ->
                              sizes.merge(
                                  feature.name(),
                                  Math.abs(coefficients.getOrDefault(column, 0.0))
                                      * overview.deviations.getOrDefault(column, 1.0),
                                  Math::hypot)));
    }
    return named.features().stream()
        .map(Feature::name)
        .filter(name -> sizes.getOrDefault(name, 0.0) > 0)
        .sorted(Comparator.comparingDouble(name -> -sizes.getOrDefault(name, 0.0)))
        .limit(most)
        .toList();
  }
}
