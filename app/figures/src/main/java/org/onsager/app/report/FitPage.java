package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.io.Build;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Output;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.validation.Risk;

/** Draws the page of a fit. */
public record FitPage(Message.Style style, LinearAlgebra algebra) {
  private static final int MAX_OUTPUTS = 20;
  private static final String EFFECTS = "Inputs by effect";

  public String html(FitOutcome fit) {
    FittedModel model = fit.model();
    HtmlReport page =
        new HtmlReport(
            "Fit of "
                + model.schema().target()
                + fit.fileName().map(file -> " in " + file).orElse(""));
    Optional<Scores> scores = Scores.of(fit, algebra);
    List<InputEffects> effects = effects(fit);
    page.answers(new Answers(fit, scores, effects).texts(style));
    fit.notices().forEach(notice -> page.notice(notice.text(style)));
    Map<String, String> facts =
        FitDescription.data(
            model,
            fit.data().rows(),
            fit.request().roles().find(Options.WEIGHTS),
            fit.request().roles().find(Options.COUNTS),
            fit.request().classWeights());
    facts.putAll(FitDescription.of(fit, style, algebra));
    page.heading("The fit").facts(facts);
    addForecast(page, fit, page::heading);
    if (effects.size() == 1) {
      effects.get(0).addTo(page.heading(EFFECTS), unit(model));
    }
    boolean single = model.labels().isEmpty();
    if (single) {
      addTerms(page, fit, page::heading);
    }
    scores.ifPresent(each -> new Performance(each, page, page::heading).add(remark(fit, each)));
    if (single) {
      addTuning(page, fit, page::heading);
    } else if (fit.classes().isEmpty()) {
      addOutputs(page, fit, effects);
    } else {
      addClasses(page, fit, scores.filter(each -> each.kind() != Scores.Kind.TRAINING).isPresent());
    }
    fit.data().training().ifPresent(rows -> SpectrumSection.of(rows, algebra).addTo(page));
    page.paragraph(
        "Made by Onsager "
            + Build.version()
            + "."
            + fit.data().sha256().map(hash -> " SHA-256 of the data: " + hash).orElse(""));
    return page.html();
  }

  /** One ranking for the model, or one for each of several targets, whose units may differ. */
  private List<InputEffects> effects(FitOutcome fit) {
    FittedModel model = fit.model();
    if (!(model.predictors().get(0) instanceof LinearModel)) {
      return List.of();
    }
    List<Integer> outputs = IntStream.range(0, model.predictors().size()).boxed().toList();
    return model.fits(Responses.Kind.QUANTITIES)
        ? outputs.stream()
            .limit(MAX_OUTPUTS)
            .map(k -> InputEffects.of(fit, List.of(k), algebra))
            .toList()
        : List.of(InputEffects.of(fit, outputs, algebra));
  }

  /** What a link is, in words. */
  private static String unit(FittedModel model) {
    boolean plain =
        model.classLabels().isEmpty()
            && model
                .criterion()
                .scalar()
                .map(Loss::hasIdentityLink)
                .orElse(model.fits(Responses.Kind.QUANTITIES));
    return plain
        ? "prediction"
        : Ratio.of(model)
            .filter(ratio -> model.labels().isEmpty())
            .map(ratio -> "log " + ratio.quantity())
            .orElse("link");
  }

  private String remark(FitOutcome fit, Scores scores) {
    return switch (scores.kind()) {
      case HELD_OUT ->
          "Each row is scored as by a fit that had not seen it"
              + (fit.choice().searched() || !fit.classes().isEmpty()
                  ? ", though these scores also served the tuning."
                  : ".");
      case TRAINING ->
          Message.format(
                  "The model has seen these rows, which flatters it here and in the figures that"
                      + " follow. With %s, they show the test rows.",
                  Options.TEST)
              .text(style);
      default -> "";
    };
  }

  private static void addForecast(HtmlReport page, FitOutcome fit, Consumer<String> heading) {
    ForecastChart.of(fit)
        .filter(
            forecast ->
                forecast.curve().stream().filter(point -> point.risk().isPresent()).count() > 1)
        .ifPresent(
            forecast -> {
              heading.accept("Forecast");
              ForecastChart.addTo(page, forecast);
            });
  }

  /**
   * @param scored whether the classes have been scored together on rows that they did not see
   */
  private void addClasses(HtmlReport page, FitOutcome fit, boolean scored) {
    fit.classes().entrySet().stream()
        .limit(MAX_OUTPUTS)
        .forEach(
            each -> {
              FitOutcome part = each.getValue();
              page.heading("Class " + each.getKey() + " against the rest")
                  .facts(FitDescription.of(part, style, algebra));
              addForecast(page, part, page::subheading);
              addTerms(page, part, page::subheading);
              if (!scored && part.findings().heldOut().isPresent()) {
                Scores.of(part, algebra)
                    .ifPresent(
                        own -> new Performance(own, page, page::subheading).addClassCurves());
              }
              addTuning(page, part, page::subheading);
            });
    addRest(page, fit.classes().size());
  }

  /** The outputs of a joint fit share one curve of risk. */
  private void addOutputs(HtmlReport page, FitOutcome fit, List<InputEffects> effects) {
    FittedModel model = fit.model();
    PenaltyPath shared = ((Choice.Penalized) fit.choice()).path();
    if (shared.points().size() > 1) {
      addRisk(page.heading("Estimated risk"), shared);
    }
    List<Output> outputs = List.copyOf(fit.outputs().values());
    for (int k = 0; k < Math.min(MAX_OUTPUTS, outputs.size()); k++) {
      Output output = outputs.get(k);
      page.heading((model.hasProbabilities() ? "Class " : "Target ") + model.labels().get(k));
      if (effects.size() > 1) {
        effects.get(k).addTo(page.subheading(EFFECTS), unit(model));
      }
      if (k == 0 && model.hasProbabilities() && outputs.get(1).inference().isPresent()) {
        page.paragraph(
            "This is the reference: its coefficients are 0, and the others' are against it.");
        continue;
      }
      addTerms(page, fit, k, output.contrasts(), output.inference(), page::subheading);
      if (shared.points().size() > 1) {
        PathChart.addTo(
            page.subheading("Coefficient path"), output.path(), model.schema().layout().names());
      }
    }
    addRest(page, outputs.size());
  }

  private static void addRest(HtmlReport page, int outputs) {
    if (outputs > MAX_OUTPUTS) {
      page.paragraph(
          "These are the first "
              + MAX_OUTPUTS
              + " of "
              + outputs
              + "; the model file has them all.");
    }
  }

  /** What a single model says of its inputs. */
  private void addTerms(HtmlReport page, FitOutcome fit, Consumer<String> heading) {
    if (fit.model().predictor() instanceof LinearModel) {
      addTerms(
          page,
          fit,
          0,
          fit.contrasts(),
          fit.choice() instanceof Choice.Penalized choice ? choice.inference() : Optional.empty(),
          heading);
    }
    if (fit.model().fits(Responses.Kind.SURVIVAL)) {
      SurvivalChart.addTo(page, fit, algebra);
    }
  }

  private static void addTerms(
      HtmlReport page,
      FitOutcome fit,
      int output,
      Contrasts contrasts,
      Optional<Inference> inference,
      Consumer<String> heading) {
    FittedModel model = fit.model();
    new CoefficientTable(fit, page, heading).add(output, contrasts, inference);
    TermCurves.addTo(
        page,
        model.schema().layout(),
        ((LinearModel) model.predictors().get(output)).coefficients(),
        heading);
  }

  /** How a single model was regularised. */
  private void addTuning(HtmlReport page, FitOutcome fit, Consumer<String> heading) {
    if (fit.choice() instanceof Choice.Penalized choice && choice.path().points().size() > 1) {
      heading.accept("Coefficient path");
      PathChart.addTo(page, choice.path(), fit.model().schema().layout().names());
      heading.accept("Estimated risk");
      addRisk(page, choice.path());
    } else if (fit.choice() instanceof Choice.Filtered choice) {
      if (choice.fit().curve().size() > 1) {
        heading.accept(choice.iterates() ? "Error against iteration" : "Error against λ");
        addCurve(page, choice);
      }
      if (fit.data().training().isPresent()) {
        heading.accept("What the filter kept");
        addPicard(page, fit, choice, fit.data().training().get());
      }
    }
  }

  private void addPicard(HtmlReport page, FitOutcome fit, Choice.Filtered choice, Samples rows) {
    Loss loss = fit.model().loss();
    PicardChart.addTo(
        page,
        Picard.of(
            rows,
            loss,
            choice.filter(),
            choice.fit(),
            fit.hasIntercept()
                ? OptionalDouble.of(ConstantModel.of(fit.model().criterion(), rows)[0])
                : OptionalDouble.empty(),
            fit.request().standardize(),
            algebra),
        loss.curvature().isConstant(),
        !(fit.model().predictor() instanceof LinearModel));
  }

  private static void addRisk(HtmlReport page, PenaltyPath path) {
    List<PathPoint> points = path.points();
    RiskChart chart =
        new RiskChart()
            .curve(
                "estimated risk",
                points.stream()
                    .map(point -> new RiskChart.Point(point.lambda(), point.risk()))
                    .toList(),
                true);
    for (int index : new TreeSet<>(List.of(path.best(), path.withinOneStandardError()))) {
      double lambda = points.get(index).lambda();
      chart.choice(
          (index == path.best() ? "least risk" : "one standard error")
              + ", λ = "
              + Numbers.rounded(lambda, 3)
              + (index == path.chosen() ? " (chosen)" : ""),
          lambda);
    }
    page.paragraph(
        "The error to expect on new rows, with a band of one standard error."
            + (path.best() == path.withinOneStandardError()
                ? " No larger λ is within a standard error of the least risk."
                : "")
            + (points.stream().anyMatch(point -> point.risk().isEmpty())
                ? " Where the curve is missing, there is no estimate."
                : ""));
    page.figure(
        chart.figure(
            "λ",
            points.get(path.chosen()).risk().map(risk -> risk.metric().toString()).orElse("risk")));
  }

  private static void addCurve(HtmlReport page, Choice.Filtered choice) {
    FilterFit fit = choice.fit();
    boolean iterates = choice.iterates();
    ToDoubleFunction<FilterFit.Stage> place = point -> iterates ? point.index() : point.lambda();
    Function<Function<FilterFit.Stage, Optional<Risk>>, List<RiskChart.Point>> errors =
        error ->
            fit.curve().stream()
                .map(point -> new RiskChart.Point(place.applyAsDouble(point), error.apply(point)))
                .toList();
    RiskChart chart =
        new RiskChart()
            .curve("training", errors.apply(point -> Optional.of(point.training())), false)
            .curve("held out", errors.apply(FilterFit.Stage::heldOut), true)
            .curve("test", errors.apply(choice::test), false)
            .curve("excess", errors.apply(choice::excess), false);
    Optional.of(fit.last())
        .filter(point -> Double.isFinite(point.lambda()))
        .ifPresent(
            point ->
                chart.choice(
                    iterates
                        ? "stopped at " + point.index()
                        : "chosen, λ = " + Numbers.rounded(point.lambda(), 3),
                    place.applyAsDouble(point)));
    if (fit.curve().stream().anyMatch(point -> point.heldOut().isPresent())) {
      page.paragraph(
          "The band is one standard error of the held-out error. The training error is that of the"
              + " fits without the held-out rows.");
    }
    page.figure(
        chart.figure(
            iterates ? "iteration" : "λ", fit.curve().get(0).training().metric().toString()));
  }
}
