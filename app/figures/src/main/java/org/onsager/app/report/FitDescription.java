package org.onsager.app.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.io.Options;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.Select;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Risk;

/** The labelled lines of a summary that a fit has and its saved model has not. */
record FitDescription(FitOutcome fit, Message.Style style) {

  /** What follows the risk in the head. */
  Map<String, String> errors() {
    Map<String, String> lines = new LinkedHashMap<>();
    if (fit.findings().grouping().isPresent() && !fit.riskReason().isEmpty()) {
      lines.put("Held out", fit.riskReason());
    }
    fit.findings()
        .nested()
        .ifPresent(risk -> lines.put("Nested", figure(risk) + ", with the tuning tested too"));
    fit.testError()
        .ifPresent(
            error ->
                lines.put(
                    "Test error",
                    fit.testRisk()
                            .filter(alike -> alike.metric() != error.metric())
                            .map(alike -> figure(alike) + "; ")
                            .orElse("")
                        + figure(error)));
    if (fit.choice() instanceof Choice.Filtered choice) {
      String rows = fit.data().test().isPresent() ? "test" : "training";
      choice
          .excess(choice.fit().last())
          .ifPresent(excess -> lines.put("Excess", figure(excess) + ", at the " + rows + " rows"));
    }
    fit.findings()
        .forecast()
        .filter(forecast -> forecast.reason().isEmpty())
        .ifPresent(forecast -> lines.put("Forecast", text(forecast)));
    return lines;
  }

  private String figure(Risk risk) {
    return Wording.figure(risk, fit.model());
  }

  private String text(RiskForecast forecast) {
    List<RiskForecast.Point> points = forecast.points();
    StringJoiner text =
        new StringJoiner(", ", Wording.metric(forecast.metric(), fit.model()) + " ", "");
    String noun = " rows";
    for (RiskForecast.Point point : points.subList(points.size() > 1 ? 1 : 0, points.size())) {
      OptionalDouble risk = point.risk();
      String value =
          risk.isPresent()
              ? Wording.number(Wording.inUnits(forecast.metric(), risk.getAsDouble()), 4)
              : "unknown";
      text.add(value + " with " + Wording.count(point.rows()) + noun);
      noun = "";
    }
    return text.toString();
  }

  /** What follows the settings in the tail. */
  Map<String, String> work() {
    Map<String, String> lines = new LinkedHashMap<>();
    Optional<Choice.Penalized> penalized = penalized(fit);
    penalized
        .filter(Choice::searched)
        .ifPresent(
            made -> lines.put("Chosen as", choice(made.tuning().orElseThrow(), made.paths())));
    if (fit.findings().grouping().isEmpty() && !fit.riskReason().isEmpty()) {
      lines.put("Validation", fit.riskReason());
    }
    fit.findings()
        .forecast()
        .map(RiskForecast::reason)
        .filter(reason -> !reason.isEmpty())
        .ifPresent(reason -> lines.put("Forecast", "none, since " + reason));
    penalized.flatMap(Choice.Penalized::inference).ifPresent(errors -> put(errors, lines));
    if (fit.choice() instanceof Choice.Filtered made
        && made.fit().stop().settled()
        && !made.fit().stop().remark().isEmpty()) {
      lines.put("Rule", made.fit().stop().remark());
    }
    lines.put("Objective", Numbers.rounded(fit.objective(), 10));
    if (fit.choice() instanceof Choice.Additive made) {
      lines.put(
          "Solver",
          Wording.format(
              "%s, converged in %s passes to optimality %s",
              Choice.Additive.SOLVER,
              Wording.count(made.solution().passes()),
              Numbers.rounded(made.solution().optimality(), 2)));
    }
    List<Solution> solutions =
        fit.parts().stream()
            .flatMap(part -> penalized(part).stream())
            .map(made -> made.fit().solution())
            .toList();
    if (!solutions.isEmpty()) {
      double optimality =
          solutions.stream().mapToDouble(each -> each.optimum().optimality()).max().orElseThrow();
      lines.put(
          "Solver",
          Wording.format(
              "%s, converged in %s to optimality %s",
              solutions.get(0).solver(),
              Wording.count(solutions.stream().mapToLong(Solution::iterations).sum(), "iteration"),
              Numbers.rounded(optimality, 2)));
    }
    return lines;
  }

  private static Optional<Choice.Penalized> penalized(FitOutcome fit) {
    return fit.choice() instanceof Choice.Penalized made ? Optional.of(made) : Optional.empty();
  }

  private void put(Inference inference, Map<String, String> lines) {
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

  private String choice(Choice.Tuning tuning, List<PenaltyPath> paths) {
    PenaltyPath path = paths.get(0);
    int values = path.points().size();
    if (tuning.select() == Select.MINIMUM) {
      String simpler = style.write(Options.SELECT.to("1se", "Select.ONE_STANDARD_ERROR"));
      return Wording.format(
          "the least risk of %s values; %s gives %s",
          values, simpler, text(paths, path.withinOneStandardError()));
    }
    return Wording.format(
        "the largest of %s values within a standard error of the least risk, which is at %s",
        values, text(paths, path.best()));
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
