package org.onsager.app.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.Criterion;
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
import org.onsager.app.read.Cells;
import org.onsager.app.read.Roles;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.Select;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.scorer.model.Schema;

/** A fit in words, as labelled lines in a new map. The wording is for people, and may change. */
public final class FitDescription {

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
    OptionalDouble concordance = fit.concordance(algebra);
    if (concordance.isPresent()) {
      String value = Numbers.rounded(concordance.getAsDouble(), 7);
      description.lines.put("C-index", "concordance " + value + " on the training rows");
    }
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
    int penalties = choice.tuning().map(tuning -> tuning.penalties().size()).orElse(1);
    String best = Wording.when(penalties > 1, " (the best of %s)", penalties);
    String strength = searched ? Numbers.rounded(lambda, 7) : Numbers.exact(lambda);
    String clauses =
        Phrases.scale(request.standardize())
            + Phrases.unpenalized(choice.unpenalized())
            + Phrases.intercept(request.intercept());
    lines.put("Penalty", choice.penalty() + best + ", lambda " + strength + clauses);
    if (!fit.options().isEmpty()) {
      lines.put("Options", Phrases.options(fit.options()));
    }
    if (searched) {
      lines.put("Chosen as", choice(choice.tuning().orElseThrow().select(), choice.paths()));
    }
    lines.put(
        "Solver",
        Wording.format(
            "%s, converged in %s to optimality %s",
            solution.solver(),
            Cells.count(solution.iterations(), "iteration"),
            Numbers.rounded(solution.optimum().optimality(), 2)));
    putObjective();
    choice.tuning().ifPresent(this::putRisk);
    putNested();
    fit.findings().forecast().ifPresent(forecast -> lines.put("Forecast", text(forecast)));
    putTestError();
    putSize();
    choice.inference().ifPresent(this::putErrors);
  }

  private void putErrors(Inference inference) {
    lines.put(
        "Errors",
        inference.description() + fit.data().training().map(this::weightsReading).orElse(""));
    Criterion criterion = fit.model().criterion();
    if (!criterion.curvature().isConstant() && inference.dispersion().isPresent()) {
      String value = Numbers.rounded(inference.dispersion().getAsDouble(), 4);
      String assumed = criterion.hasUnitDispersion() ? ", where the loss assumes 1" : "";
      lines.put("Dispersion", value + " (Pearson's)" + assumed);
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
    lines.put("Risk", Phrases.risk(tuning.risk()) + ", by " + tuning.method().name() + folds);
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
        .ifPresent(risk -> lines.put("Nested", Phrases.risk(risk) + ", of the whole procedure"));
  }

  private static String text(RiskForecast forecast) {
    if (!forecast.reason().isEmpty()) {
      return "none, since " + forecast.reason();
    }
    List<RiskForecast.Point> points = forecast.points();
    StringJoiner text = new StringJoiner(", ", forecast.metric() + " ", " rows");
    for (RiskForecast.Point point : points.subList(points.size() > 1 ? 1 : 0, points.size())) {
      OptionalDouble risk = point.risk();
      String value = risk.isPresent() ? Numbers.rounded(risk.getAsDouble(), 5) : "unknown";
      text.add(value + " at " + point.rows());
    }
    return text.toString();
  }

  private String choice(Select select, List<PenaltyPath> paths) {
    PenaltyPath path = paths.get(0);
    int values = path.points().size();
    if (select == Select.MINIMUM) {
      String simpler = style.write(Options.SELECT.to("1se", "Select.ONE_STANDARD_ERROR"));
      return Wording.format(
          "the least risk of %s values; %s gives %s",
          values, simpler, text(paths, path.withinOneStandardError()));
    }
    return Wording.format(
        "the largest of %s values within a standard error of the least risk, which is at %s",
        values, text(paths, path.best()));
  }

  private void describe(Choice.Filtered choice) {
    FilterFit.Stage last = choice.fit().last();
    lines.put(
        "Filter",
        choice.filter().spec()
            + (choice.iterates() ? ", step " + Numbers.rounded(choice.fit().step(), 4) : "")
            + Phrases.scale(fit.request().standardize()));
    if (fit.model().predictor() instanceof KernelModel model) {
      lines.put("Kernel", Phrases.kernel(model.kernel(), model.centers().length));
    }
    String lambda = Phrases.lambda(last.lambda(), 4);
    lines.put(
        "Stopped",
        (choice.iterates()
                ? "after " + Cells.count(last.index(), "iteration") + " (" + lambda + ")"
                : "at " + lambda)
            + choice.stop().map(rule -> ", chosen by " + rule).orElse("")
            + (choice.fit().stop().settled() ? "" : ", which had not settled"));
    putObjective();
    if (choice.risk().isPresent()) {
      String rule = choice.stop().orElseThrow().name();
      lines.put("Risk", Phrases.risk(choice.risk().get()) + ", by " + rule + column());
    }
    putReason();
    putNested();
    putTestError();
    choice.excess(last).ifPresent(excess -> lines.put("Excess", Phrases.risk(excess)));
    putSize();
  }

  private void putObjective() {
    lines.put("Objective", Numbers.rounded(fit.objective(), 10));
  }

  private void putTestError() {
    fit.testError().ifPresent(error -> lines.put("Test error", Phrases.risk(error)));
  }

  private void putSize() {
    List<Predictor> outputs = fit.model().predictors();
    if (outputs.get(0) instanceof LinearModel linear) {
      int nonzeros = fit.terms().stream().mapToInt(List::size).sum();
      lines.put("Non-zero", Phrases.size(nonzeros, outputs.size() * linear.coefficients().length));
    } else {
      lines.put("Intercept", Numbers.rounded(fit.model().predictor().intercept(), 7));
    }
  }

  private static String text(List<PenaltyPath> paths, int index) {
    int nonzeros =
        paths.stream()
            .flatMap(path -> path.points().get(index).optimum().stream())
            .mapToInt(PathPoint.Optimum::nonzeros)
            .sum();
    String lambda = Numbers.rounded(paths.get(0).points().get(index).lambda(), 4);
    return "lambda " + lambda + " (" + nonzeros + " non-zero)";
  }
}
