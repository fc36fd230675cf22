package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.Findings;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.Grouping;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.IntervalRule;
import org.onsager.app.model.TermSizes;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.TermSize;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.IntervalEnds;

/**
 * The five questions that a report opens with, each answered in a sentence or two.
 *
 * @param effects one for the whole model, or for each of several targets; none for a kernel or an
 *     additive model
 */
record Answers(FitOutcome fit, Optional<Scores> scores, List<InputEffects> effects) {
  static final String GOOD = "Is the model good?";

  /** The multiple of today's rows that is quoted, unless other sizes were asked for. */
  private static final int QUOTED = 4;

  /** A forecast gain below this share is small. */
  private static final double SMALL_GAIN = 0.1;

  private static final int NAMED = 3;
  private static final double STABLE = 0.8;
  private static final double PREDICTED = 0.9;

  /** A fair risk that exceeds the fit's own by this share is worth a warning, however noisy. */
  private static final double NOTABLE = 0.2;

  private static final String UNLESS = ", unless you chose its inputs or settings on these rows.";
  private static final Message.Setting NESTED = Options.NESTED.to("5", "5");
  private static final Message.Setting TUNE = Options.spec(Options.TUNE, "auto");

  Map<String, String> texts(Message.Style style) {
    Map<String, String> answers = new LinkedHashMap<>();
    answers.put(GOOD, quality().text(style));
    answers.put("Which inputs matter?", inputs().text(style));
    answers.put("Will more rows help?", rows().text(style));
    answers.put("How sure is this prediction?", certainty().text(style));
    answers.put("Is the risk honest?", Message.of(honesty(), scope()).text(style));
    return answers;
  }

  private Message rows() {
    if (!fit.classes().isEmpty()) {
      return anyClass(Answers::hasForecast)
          ? Message.format(
              "Each class has a forecast of its own, below. For one of the whole model, use %s.",
              Options.spec(Options.LOSS, "multinomial"))
          : new Answers(fit.classes().values().iterator().next(), scores, effects).rows();
    }
    Optional<RiskForecast> forecast = ForecastChart.of(fit);
    if (forecast.isPresent()) {
      String reason = forecast.get().reason();
      return reason.isEmpty()
          ? forecast(forecast.get())
          : Message.format("There is no forecast, since %s.", reason);
    }
    if (fit.choice() instanceof Choice.Filtered) {
      return Message.of("There is no forecast for a filter, only for a penalised fit.");
    }
    return fit.data().training().isEmpty()
        ? Message.of("There is no forecast for distributed rows.")
        : Message.format("There is no forecast, since no risk was estimated. Add %s.", TUNE);
  }

  private static boolean hasForecast(FitOutcome part) {
    return part.findings().forecast().filter(made -> made.reason().isEmpty()).isPresent();
  }

  private boolean anyClass(Predicate<FitOutcome> test) {
    return fit.classes().values().stream().anyMatch(test);
  }

  private Message forecast(RiskForecast forecast) {
    RiskForecast.Point today = forecast.points().get(0);
    boolean usual = !fit.request().has(Options.FORECAST_ROWS);
    Optional<RiskForecast.Point> quoted =
        forecast.points().stream()
            .filter(point -> point.rows() > today.rows() && point.risk().isPresent())
            .filter(point -> !usual || point.rows() <= QUOTED * today.rows())
            .max(Comparator.comparingLong(RiskForecast.Point::rows));
    if (quoted.isEmpty() || today.risk().isEmpty()) {
      return Message.format(
          "There is no forecast beyond today's %s rows.%s",
          Wording.count(today.rows()),
          usual ? "" : Message.format(" Give larger sizes to %s.", Options.FORECAST_ROWS));
    }
    Metric metric = forecast.metric();
    double now = Wording.inUnits(metric, today.risk().getAsDouble());
    double then = Wording.inUnits(metric, quoted.get().risk().orElseThrow());
    boolean ranks = metric.ranks();
    double gain = ForecastChart.gain(fit.model(), metric, now, then);
    return Message.format(
        "%sWith %s rows like these %s, this model's %s is forecast to go from %s to %s%s",
        !Double.isFinite(gain)
            ? ""
            : gain < ForecastChart.NO_GAIN
                ? "Hardly. "
                : gain < SMALL_GAIN ? "A little. " : "Probably. ",
        Wording.count(quoted.get().rows()),
        Wording.count(today.rows()),
        Wording.metric(metric, fit.model()),
        Wording.apart(now, then),
        Wording.apart(then, now),
        gain >= 0.001 && !ranks ? ", which is " + Wording.percent(gain) + " less." : ".");
  }

  private Message inputs() {
    if (fit.model().isAdditive()) {
      return Message.of(terms());
    }
    if (effects.isEmpty()) {
      return Message.format(
          "A kernel model mixes its inputs, so none has an effect of its own. To rank them, fit"
              + " without %s.",
          Options.KERNEL);
    }
    return Message.of(effects.size() == 1 ? largest(effects.get(0)) : byTarget(), " ", evidence());
  }

  private String terms() {
    List<TermSize> terms =
        TermSizes.of(fit.model()).stream().filter(term -> term.importance() > 0).toList();
    if (terms.isEmpty()) {
      return "The model uses none of its inputs.";
    }
    List<TermSize> named = terms.subList(0, Math.min(NAMED, terms.size()));
    return Wording.format(
        "%s %s.%s The intervals in the charts below show which effects could be chance.",
        terms.size() == 1
            ? "The only term is"
            : "Of " + Wording.count(terms.size(), "term") + ", the largest are",
        Wording.list(named.stream().map(term -> Wording.name(term.name())).toList()),
        Wording.when(
            named.stream().anyMatch(TermSize::isPair), "   A name with * is a joint effect."));
  }

  private static String largest(InputEffects effects) {
    int count = effects.ranked().size();
    String inputs = Wording.count(effects.inputs(), "input");
    if (count == 0) {
      return "The model uses none of its " + inputs + ".";
    }
    List<String> names =
        effects.ranked().stream().limit(NAMED).map(each -> Wording.name(each.name())).toList();
    return Wording.format(
        count == 1 ? "The only effect is that of %s%s." : "The largest effects are those of %s%s.",
        Wording.list(names),
        Wording.when(
            effects.inputs() != 1, "; the model uses %s of %s", Wording.count(count), inputs));
  }

  private String byTarget() {
    StringJoiner text = new StringJoiner("; ", "The largest effects: ", ".");
    for (int k = 0; k < Math.min(NAMED, effects.size()); k++) {
      List<InputEffects.Effect> ranked = effects.get(k).ranked();
      String largest = ranked.isEmpty() ? "none" : Wording.name(ranked.get(0).name());
      text.add("on " + Wording.name(fit.model().labels().get(k)) + ", " + largest);
    }
    return text.toString();
  }

  /** Which of the effects are more than chance. */
  private Message evidence() {
    Optional<Evidence> evidence = Evidence.of(fit);
    Map<String, Double> stability = fit.findings().stability();
    if (evidence.filter(Evidence::doubtful).isPresent()) {
      return Message.format(
          "Classical tests mislead with so many columns; add %s.", Options.INTERVALS);
    }
    List<String> clauses = new ArrayList<>();
    evidence.map(each -> significant(each.intervals())).ifPresent(clauses::add);
    if (!stability.isEmpty()) {
      long stable = stability.values().stream().filter(share -> share >= STABLE).count();
      clauses.add(
          (stable > 0
                  ? Wording.count(stable, "column")
                  : clauses.isEmpty() ? "No column" : "no column")
              + (stable > 1 ? " are" : " is")
              + " selected in at least "
              + Wording.level(STABLE)
              + " of half-samples");
    }
    if (!clauses.isEmpty()) {
      return Message.of(String.join(", and ", clauses), ".");
    }
    if (anyClass(part -> Evidence.of(part).isPresent() || !part.findings().stability().isEmpty())) {
      return Message.of("Each class's table below tells which could be chance.");
    }
    if (fit.request().has(Options.FILTER) || fit.data().training().isEmpty()) {
      return Message.of("They were not tested against chance.");
    }
    return Message.format(
        "To tell effects from chance, add %s.",
        !fit.model().criterion().isSmooth()
            ? Options.STABILITY.to("100", "100")
            : Options.INTERVALS);
  }

  private static String significant(Intervals intervals) {
    double rate = 1 - intervals.level();
    long count =
        intervals.coefficients().values().stream().filter(each -> each.adjustedP() <= rate).count();
    return "Of "
        + Wording.count(intervals.coefficients().size(), "coefficient")
        + " tested, "
        + (count == 0 ? "none" : Wording.count(count))
        + (count > 1 ? " are" : " is")
        + " significant at a false-discovery rate of "
        + Wording.level(rate);
  }

  private Message certainty() {
    FittedModel model = fit.model();
    if (model.fits(Responses.Kind.SURVIVAL)) {
      return Message.format(
          "A survival model gives a row no interval, but its chance of no event by each time."
              + " Predict with %s.",
          Options.TIMES);
    }
    if (model.hasProbabilities()) {
      return Message.format(
          "Each comes with a probability. %s",
          scores
              .filter(each -> each.kind() != Scores.Kind.TRAINING)
              .flatMap(Verdicts::calibration)
              .map(Message::of)
              .orElse(Message.format("To check them on new rows, add %s.", Options.TEST)));
    }
    if (!model.classLabels().isEmpty()) {
      return Message.format(
          "This loss gives a class but no probability. For one, use %s.",
          Options.spec(Options.LOSS, "logistic"));
    }
    return interval();
  }

  /** That of the row with the median link, for the first target. */
  private Message interval() {
    FittedModel model = fit.model();
    if (scores.isEmpty()) {
      return Message.of("There are no prediction intervals for distributed rows.");
    }
    Message.Setting refit =
        fit.choice() instanceof Choice.Filtered ? Options.spec(Options.STOP, "cv") : TUNE;
    if (model.training().filter(kept -> !kept.residuals().get().plain().isEmpty()).isEmpty()) {
      return Message.format("There is no interval, since no row was held out. Fit with %s.", refit);
    }
    IntervalEnds ends;
    try {
      ends = IntervalRule.ends(model, PREDICTED, refit);
    } catch (InvalidInputException e) {
      return Message.format(
          "Too few rows were held out for a %s interval.", Wording.level(PREDICTED));
    }
    double[][] links = scores.get().links();
    int middle =
        IntStream.range(0, links[0].length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> links[0][i]))
            .toList()
            .get(links[0].length / 2);
    double[] row = Vectors.of(links.length, k -> links[k][middle]);
    double prediction = model.family().means(row)[0];
    double low = ends.low(0, row[0], prediction, 0);
    double high = ends.high(0, row[0], prediction, 0);
    String level = Numbers.exact(PREDICTED);
    Message hint =
        Message.format(
            "For each row's own, predict with %s.", IntervalRule.INTERVAL.to(level, level));
    return Message.format(
        "A middling prediction%s, %s, has the %s interval %s. %s",
        model.labels().isEmpty() ? "" : " of " + Wording.name(model.labels().get(0)),
        Wording.apart(prediction, prediction + high - low),
        Wording.level(PREDICTED),
        Wording.range(low, high),
        IntervalRule.caution(ends, false).orElse(hint));
  }

  private Message quality() {
    if (scores.isEmpty()) {
      return Message.of("Distributed rows are not compared with the constant model here.");
    }
    return Message.of(
        Verdicts.quality(
            Quality.of(scores.get()).with(risk(), fit.model().isAdditive()), fit.model()),
        scores.get().kind() == Scores.Kind.TRAINING
            ? Message.of(" ", Summary.flattery(fit.request().has(Options.FILTER)))
            : "",
        Summary.pointer(fit).map(hint -> Message.of(" ", hint)).orElse(Message.of()));
  }

  private Optional<Risk> risk() {
    return fit.choice().estimate((method, risk) -> risk);
  }

  private Message honesty() {
    Optional<Risk> risk = risk();
    Optional<Risk> nested = fit.findings().nested();
    if (nested.isPresent()) {
      return Message.format(
          "%sWith the whole procedure repeated in outer folds, the %s%s. Quote the nested figure.",
          compared(nested.get()), Wording.risk(nested.get(), fit.model()), besides(nested.get()));
    }
    if (fit.testError().isPresent()) {
      // A classifier's test error is a share of mistakes, whatever it was tuned by.
      Risk test = fit.testRisk().orElse(fit.testError().get());
      return Message.format(
          "%sOn the test rows the %s%s.",
          compared(test), Wording.risk(test, fit.model()), besides(test));
    }
    if (!fit.classes().isEmpty()) {
      return anyClass(part -> part.findings().nested().isPresent())
          ? Message.of("Each class has a nested risk of its own, below.")
          : Message.format(
              "Not checked: each class was fitted by itself. Add %s or %s.", Options.TEST, NESTED);
    }
    if (risk.isEmpty() && fit.findings().heldOut().filter(held -> !held.seen()).isPresent()) {
      return Message.format("This fit tuned nothing, so the held-out figures are fair%s", UNLESS);
    }
    if (risk.isEmpty()) {
      return Message.format(
          "No risk on new rows was estimated. Add %s or %s.", NESTED, Options.TEST);
    }
    if (fit.model().isAdditive()) {
      return repeated(risk.get());
    }
    return fit.choice().searched()
        ? Message.format(
            "Not checked. The %s, but the same rows chose the model, so it may flatter. To measure"
                + " that, add %s.",
            Wording.risk(risk.get(), fit.model()),
            fit.data().training().isPresent() ? NESTED : Options.TEST)
        : Message.format(
            "The held-out %s. This fit tuned nothing, so that is fair%s",
            Wording.risk(risk.get(), fit.model()), UNLESS);
  }

  /** An additive fit is repeated without each fold, whose rows then make only a choice or two. */
  private Message repeated(Risk risk) {
    boolean pairs = fit.request().find(Options.PAIRS).orElse(1) > 0;
    List<String> chosen = new ArrayList<>();
    if (pairs) {
      chosen.add("the number of rounds of pairs");
    }
    if (fit.findings().grouping().filter(found -> found.kind() != Grouping.Kind.TIME).isPresent()) {
      chosen.add("how much more to shrink for rows that belong together");
    }
    return Message.format(
        "%s The %s, from fits that learned their variances%s without the rows that scored them.%s",
        chosen.isEmpty() ? "Yes." : "Nearly.",
        Wording.risk(risk, fit.model()),
        pairs ? " and chose their pairs" : "",
        chosen.isEmpty()
            ? ""
            : Message.format(
                " Those rows chose only %s; to test that too, add %s.",
                Wording.list(chosen), NESTED));
  }

  /** No check on the training rows can vouch for other new rows than those that it held out. */
  private Message scope() {
    Findings findings = fit.classes().values().stream().findFirst().orElse(fit).findings();
    if (risk().isEmpty()
        && findings.nested().isEmpty()
        && findings.heldOut().filter(held -> !held.seen()).isEmpty()) {
      return Message.of("");
    }
    if (findings.overruled().isPresent()) {
      Grouping found = findings.overruled().get();
      return Message.format(
          " It holds only for rows drawn at random from among these, and not for %s. For that,"
              + " leave out %s.",
          found.scope(), Options.TUNE);
    }
    return Message.format(
        " It holds for %s.",
        findings
            .grouping()
            .map(Grouping::scope)
            .orElse("new rows drawn like these, and not for new groups or later times"));
  }

  /** The verdict on the fit's own risk, from one that played no part in the choice. */
  private String compared(Risk fair) {
    Optional<Risk> own = risk().filter(each -> each.metric() == fair.metric());
    if (own.isEmpty()
        || (fit.findings().overruled().isPresent() && fit.findings().nested().isPresent())) {
      return "";
    }
    double gap = fair.badness() - own.get().badness();
    double error = fair.standardError().orElse(Double.NaN);
    // Outer folds reuse the fit's rows, while test rows bring noise of their own.
    double noise =
        fit.findings().nested().isPresent()
            ? error
            : Math.hypot(error, own.get().standardError().orElse(0));
    if (gap <= 0) {
      return "It does not look optimistic. ";
    }
    if (gap > noise) {
      return "It looks optimistic. ";
    }
    return gap > NOTABLE * Math.abs(own.get().value())
        ? "It may be optimistic. "
        : gap <= noise ? "It agrees with a check, within its standard error. " : "";
  }

  private String besides(Risk fair) {
    return risk()
        .filter(own -> own.metric() == fair.metric())
        .map(
            own ->
                ", where the fit's own estimate is "
                    + Wording.apart(
                        Wording.inUnits(own.metric(), own.value()),
                        Wording.inUnits(own.metric(), fair.value())))
        .orElse("");
  }
}
