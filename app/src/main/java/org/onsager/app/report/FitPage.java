package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.fit.FilterFit;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.io.Build;
import org.onsager.app.io.Options;
import org.onsager.app.model.Classes;
import org.onsager.app.model.FittedModel;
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

  public String html(FitOutcome fit) {
    FittedModel model = fit.model();
    HtmlReport page =
        new HtmlReport(
            "Fit of "
                + model.schema().target()
                + fit.fileName().map(file -> " in " + file).orElse(""));
    Map<String, String> facts =
        FitDescription.data(
            model,
            fit.data().rows(),
            fit.request().roles().weights(),
            fit.request().roles().counts(),
            fit.request().classWeights());
    facts.putAll(FitDescription.of(fit, style, algebra));
    page.facts(facts);
    fit.notices().forEach(notice -> page.notice(notice.text(style)));
    if (!fit.outputs().isEmpty()) {
      addOutputs(page, fit);
    } else if (fit.classes().isEmpty()) {
      addFit(page, fit, page::heading);
    }
    fit.classes()
        .forEach(
            (label, part) -> {
              page.heading("Class " + label + " against the rest")
                  .facts(FitDescription.of(part, style, algebra));
              if (model.hasProbabilities()) {
                page.paragraph(
                    "The probabilities below are this model's own, before they are normalised over"
                        + " the classes.");
              }
              addFit(page, part, page::subheading);
            });
    fit.data().training().ifPresent(rows -> SpectrumSection.of(rows, algebra).addTo(page));
    page.paragraph(
        "Made by Onsager "
            + Build.version()
            + "."
            + fit.data().sha256().map(hash -> " SHA-256 of the data: " + hash).orElse(""));
    return page.html();
  }

  /** The outputs of a joint fit share one curve of risk. */
  private void addOutputs(HtmlReport page, FitOutcome fit) {
    FittedModel model = fit.model();
    PenaltyPath shared = ((Choice.Penalized) fit.choice()).path();
    if (shared.points().size() > 1) {
      addRisk(page.heading("Estimated risk"), shared);
    }
    List<Output> outputs = List.copyOf(fit.outputs().values());
    for (int k = 0; k < Math.min(MAX_OUTPUTS, outputs.size()); k++) {
      Output output = outputs.get(k);
      page.heading((model.hasProbabilities() ? "Class " : "Target ") + model.labels().get(k));
      if (shared.points().size() > 1) {
        PathChart.addTo(
            page.subheading("Coefficient path"), output.path(), model.schema().layout().names());
      }
      TermCurves.addTo(
          page,
          model.schema().layout(),
          ((LinearModel) model.predictors().get(k)).coefficients(),
          page::subheading);
      addPredictions(page, fit, k, page::subheading);
      CoefficientTable.addTo(
          page.subheading("Coefficients"),
          fit.hasIntercept()
              ? OptionalDouble.of(output.contrasts().intercept())
              : OptionalDouble.empty(),
          output.contrasts().terms(),
          output.inference());
    }
    if (outputs.size() > MAX_OUTPUTS) {
      page.paragraph(
          "These are the first "
              + MAX_OUTPUTS
              + " of "
              + outputs.size()
              + "; the model file has them all.");
    }
  }

  private void addFit(HtmlReport page, FitOutcome fit, Consumer<String> heading) {
    Optional<Inference> inference = Optional.empty();
    if (fit.choice() instanceof Choice.Penalized choice) {
      inference = choice.inference();
      if (choice.path().points().size() > 1) {
        heading.accept("Coefficient path");
        PathChart.addTo(page, choice.path(), fit.model().schema().layout().names());
        heading.accept("Estimated risk");
        addRisk(page, choice.path());
      }
    } else if (fit.choice() instanceof Choice.Filtered choice && choice.fit().curve().size() > 1) {
      heading.accept(choice.iterates() ? "Error against iteration" : "Error against λ");
      addCurve(page, choice);
    }
    if (fit.choice() instanceof Choice.Filtered choice && fit.data().training().isPresent()) {
      heading.accept("What the filter kept");
      Loss loss = fit.model().loss();
      PicardChart.addTo(
          page,
          Picard.of(
              fit.data().training().get(),
              loss,
              choice.filter(),
              choice.fit(),
              fit.request().intercept(),
              fit.request().standardize(),
              algebra),
          loss.curvature().isConstant(),
          !(fit.model().predictor() instanceof LinearModel));
    }
    if (fit.model().predictor() instanceof LinearModel linear) {
      TermCurves.addTo(page, fit.model().schema().layout(), linear.coefficients(), heading);
    }
    if (fit.model().fits(Responses.Kind.SURVIVAL)) {
      SurvivalChart.addTo(page, fit, algebra);
    } else if (fit.data().training().isPresent()) {
      addPredictions(page, fit, 0, heading);
    }

    if (fit.model().predictor() instanceof LinearModel) {
      heading.accept("Coefficients");
      CoefficientTable.addTo(
          page,
          fit.hasIntercept()
              ? OptionalDouble.of(fit.contrasts().intercept())
              : OptionalDouble.empty(),
          fit.contrasts().terms(),
          inference);
    }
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

  private void addPredictions(
      HtmlReport page, FitOutcome fit, int output, Consumer<String> heading) {
    FittedModel model = fit.model();
    Optional<Samples> test = fit.data().test();
    Predictions predictions =
        Predictions.of(
            model,
            output,
            test.or(fit.data()::training).orElseThrow(),
            test.isPresent() ? "test" : "training",
            algebra);
    DoubleUnaryOperator inverseLink =
        model.joint().isPresent()
            ? DoubleUnaryOperator.identity()
            : model.loss().inverseLink().orElse(DoubleUnaryOperator.identity());
    Optional<Classes> classes =
        model.fits(Responses.Kind.CLASSES)
            ? Optional.of(Classes.againstTheRest(model.labels().get(output)))
            : model.schema().classes();
    if (classes.isEmpty()) {
      heading.accept("Residuals");
      predictions.addResiduals(page, inverseLink);
    } else if (model.hasProbabilities()) {
      heading.accept("Calibration");
      predictions.addCalibration(page, inverseLink, classes.get());
    } else {
      heading.accept("Margins");
      predictions.addMargins(page, classes.get());
    }
    if (test.isEmpty()) {
      page.paragraph(
          Message.of(
                  "The model has seen these rows, which flatters it. With ",
                  Options.TEST,
                  ", this figure shows the test rows.")
              .text(style));
    }
  }
}
