package org.onsager.app.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.FitRequest;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.read.Roles;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.Select;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Schema;

/** A fit in words, as labelled lines in a new map. The wording is for people, and may change. */
public final class FitDescription {
  private static final String STANDARDISED = ", on standardised columns";

  private final FitOutcome fit;
  private final Message.Style style;
  private final Map<String, String> lines = new LinkedHashMap<>();

  private FitDescription(FitOutcome fit, Message.Style style) {
    this.fit = fit;
    this.style = style;
  }

  /** The target, the rows and the loss. */
  public static Map<String, String> data(
      FittedModel model,
      long rows,
      Optional<String> weights,
      Optional<String> counts,
      ClassWeights classWeights) {
    Schema schema = model.schema();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Target",
        schema.target()
            + schema.classes().map(pair -> " (positive class: " + pair.positive() + ")").orElse("")
            + model.baseline().map(baseline -> ", with events in " + baseline.event()).orElse("")
            + model
                .strata()
                .map(strata -> " and " + strata.levels().size() + " strata in " + strata.name())
                .orElse(""));
    lines.put(
        "Rows",
        rows
            + counts.map(column -> ", counted by " + column).orElse("")
            + weights.map(column -> ", weighted by " + column).orElse("")
            + (classWeights == ClassWeights.NONE ? "" : ", with classes of equal weight"));
    lines.put("Loss", model.criterion().spec().toString());
    return lines;
  }

  /** The settings, risk and convergence of one model, or how several classes are joined. */
  public static Map<String, String> of(FitOutcome fit, Message.Style style, LinearAlgebra algebra) {
    FitDescription description = new FitDescription(fit, style);
    if (fit.choice() instanceof Choice.Penalized choice) {
      description.describe(choice);
    } else if (fit.choice() instanceof Choice.Filtered choice) {
      description.describe(choice);
    } else {
      description.describeClasses();
    }
    fit.concordance(algebra)
        .ifPresent(
            value ->
                description.lines.put(
                    "C-index",
                    "concordance " + Numbers.rounded(value, 7) + " on the training rows"));
    return description.lines;
  }

  private void describeClasses() {
    lines.put(
        "Classes",
        fit.classes().size()
            + ", each fitted against the rest; "
            + (fit.model().hasProbabilities()
                ? "their probabilities are normalised to sum to 1"
                : "the largest link wins"));
    putTestError();
  }

  private void describe(Choice.Penalized choice) {
    FitRequest request = fit.request();
    Solution solution = choice.fit().solution();
    double lambda = choice.fit().lambda();
    boolean searched = choice.searched();
    lines.put(
        "Penalty",
        choice.penalty()
            + choice
                .tuning()
                .map(tuning -> tuning.penalties().size())
                .filter(count -> count > 1)
                .map(count -> " (the best of " + count + ")")
                .orElse("")
            + ", lambda "
            + (searched ? Numbers.rounded(lambda, 7) : Numbers.exact(lambda))
            + (request.standardize() ? STANDARDISED : "")
            + (choice.unpenalized().isEmpty()
                ? ""
                : "; unpenalised: " + Names.list(choice.unpenalized()))
            + (request.intercept() ? "" : "; no intercept"));
    if (!fit.options().isEmpty()) {
      lines.put(
          "Options",
          fit.options().entrySet().stream()
              .map(option -> option.getKey() + " " + option.getValue())
              .collect(Collectors.joining("; ")));
    }
    if (searched) {
      lines.put("Chosen as", choice(choice.tuning().orElseThrow().select(), choice.paths()));
    }
    lines.put(
        "Solver",
        solution.solver()
            + ", converged in "
            + iterations(solution.iterations())
            + " to optimality "
            + Numbers.rounded(solution.optimum().optimality(), 2));
    putObjective();
    choice.tuning().ifPresent(this::putRisk);
    putNested();
    fit.findings().forecast().ifPresent(this::putForecast);
    putTestError();
    putSize();
    choice.inference().ifPresent(this::putErrors);
  }

  private void putErrors(Inference inference) {
    lines.put(
        "Errors",
        inference.description() + fit.data().training().map(this::weightsReading).orElse(""));
    if (!fit.model().criterion().curvature().isConstant()) {
      inference
          .dispersion()
          .ifPresent(
              value ->
                  lines.put(
                      "Dispersion",
                      Numbers.rounded(value, 4)
                          + " (Pearson's)"
                          + (fit.model().criterion().hasUnitDispersion()
                              ? ", where the loss assumes 1"
                              : "")));
    }
  }

  private String weightsReading(Samples rows) {
    if (fit.model().criterion().takes(LabelDomain.PROPORTION)) {
      return Arrays.equals(rows.weights(), rows.counts())
          ? "; with no weights, each row is read as one trial"
          : "; the weights are read as "
              + Numbers.rounded(Vectors.sum(rows.weights()), 12)
              + " trials";
    }
    if (!rows.isWeighted()
        || (fit.request().classWeights() != ClassWeights.NONE
            && fit.request().roles().find(Options.WEIGHTS).isEmpty())) {
      return "";
    }
    return "; the weights are read as relative, not as counts";
  }

  private void putRisk(Choice.Tuning tuning) {
    String folds =
        tuning.folds().isEmpty() ? "" : " on " + tuning.folds().getAsInt() + " folds" + column();
    lines.put("Risk", text(tuning.risk()) + ", by " + tuning.method().name() + folds);
    putReason();
  }

  private void putReason() {
    if (!fit.riskReason().isEmpty()) {
      lines.put("", fit.riskReason());
    }
  }

  /** What the folds came from, if not from chance. */
  private String column() {
    Roles roles = fit.request().roles();
    return roles
        .find(Options.FOLD_COLUMN)
        .map(column -> " from " + column)
        .or(() -> roles.find(Options.TIME_COLUMN).map(column -> " in the order of " + column))
        .orElse("");
  }

  private void putNested() {
    fit.findings()
        .nested()
        .ifPresent(risk -> lines.put("Nested", text(risk) + ", of the whole procedure"));
  }

  private void putForecast(RiskForecast forecast) {
    List<RiskForecast.Point> points = forecast.points();
    lines.put(
        "Forecast",
        forecast.reason().isEmpty()
            ? forecast.metric()
                + " "
                + points.stream()
                    .skip(points.size() > 1 ? 1 : 0)
                    .map(
                        point ->
                            (point.risk().isPresent()
                                    ? Numbers.rounded(point.risk().getAsDouble(), 5)
                                    : "unknown")
                                + " at "
                                + point.rows())
                    .collect(Collectors.joining(", "))
                + " rows"
            : "none, since " + forecast.reason());
  }

  private String choice(Select select, List<PenaltyPath> paths) {
    PenaltyPath path = paths.get(0);
    String among = path.points().size() + " values";
    return select == Select.MINIMUM
        ? "the least risk of "
            + among
            + "; "
            + style.write(Options.SELECT.to("1se", "Select.ONE_STANDARD_ERROR"))
            + " gives "
            + text(paths, path.withinOneStandardError())
        : "the largest of "
            + among
            + " within a standard error of the least risk, which is at "
            + text(paths, path.best());
  }

  private void describe(Choice.Filtered choice) {
    FilterFit.Stage last = choice.fit().last();
    lines.put(
        "Filter",
        choice.filter().spec()
            + (choice.iterates() ? ", step " + Numbers.rounded(choice.fit().step(), 4) : "")
            + (fit.request().standardize() ? STANDARDISED : ""));
    if (fit.model().predictor() instanceof KernelModel model) {
      lines.put("Kernel", model.kernel().spec() + ", on " + model.centers().length + " centres");
    }
    String lambda =
        Double.isFinite(last.lambda())
            ? "lambda " + Numbers.rounded(last.lambda(), 4)
            : "the constant model";
    lines.put(
        "Stopped",
        (choice.iterates()
                ? "after " + iterations(last.index()) + " (" + lambda + ")"
                : "at " + lambda)
            + choice.stop().map(rule -> ", chosen by " + rule).orElse("")
            + (choice.fit().stop().settled() ? "" : ", which had not settled"));
    putObjective();
    choice
        .risk()
        .ifPresent(
            risk ->
                lines.put(
                    "Risk", text(risk) + ", by " + choice.stop().orElseThrow().name() + column()));
    putReason();
    putNested();
    putTestError();
    choice.excess(last).ifPresent(excess -> lines.put("Excess", text(excess)));
    putSize();
  }

  private void putObjective() {
    lines.put("Objective", Numbers.rounded(fit.objective(), 10));
  }

  private void putTestError() {
    fit.testError().ifPresent(error -> lines.put("Test error", text(error)));
  }

  private void putSize() {
    List<Predictor> outputs = fit.model().predictors();
    if (outputs.get(0) instanceof LinearModel linear) {
      lines.put(
          "Non-zero",
          fit.terms().stream().mapToInt(List::size).sum()
              + " of "
              + outputs.size() * linear.coefficients().length
              + " coefficients");
    } else {
      lines.put("Intercept", Numbers.rounded(fit.model().predictor().intercept(), 7));
    }
  }

  private static String iterations(int count) {
    return count + (count == 1 ? " iteration" : " iterations");
  }

  private static String text(List<PenaltyPath> paths, int index) {
    return "lambda "
        + Numbers.rounded(paths.get(0).points().get(index).lambda(), 4)
        + " ("
        + paths.stream()
            .flatMap(path -> path.points().get(index).optimum().stream())
            .mapToInt(PathPoint.Optimum::nonzeros)
            .sum()
        + " non-zero)";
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
