package org.onsager.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.OutputFile;
import org.onsager.app.model.Classes;
import org.onsager.app.report.CoefficientTable;
import org.onsager.app.report.HtmlReport;
import org.onsager.app.report.PathChart;
import org.onsager.app.report.Predictions;
import org.onsager.app.report.RiskChart;
import org.onsager.app.report.SpectrumSection;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.Numbers;
import org.onsager.core.validation.Risk;

/** A fit as one HTML page that needs no other file, no script and no network. */
public final class FitReport {
  private final FitResult result;

  FitReport(FitResult result) {
    this.result = result;
  }

  /** Writes the page whole or not at all, and never over the training or test file. */
  public void save(Path file) {
    OutputFile.checked(file, result.model().inputFiles()).write(writer -> writer.write(html()));
  }

  public String html() {
    Model model = result.model();
    Provenance.Data data = model.provenance().data();
    HtmlReport page =
        new HtmlReport(
            "Fit of " + model.target() + data.file().map(file -> " in " + file).orElse(""));
    Map<String, String> facts = FitDescription.data(model);
    facts.putAll(result.describe());
    page.facts(facts);
    result.notices().forEach(page::notice);
    if (result.classes().isEmpty()) {
      addFit(page, result, page::heading);
    }
    result
        .classes()
        .forEach(
            (label, part) -> {
              page.heading("Class " + label + " against the rest").facts(FitDescription.fit(part));
              if (model.hasProbabilities()) {
                page.paragraph(
                    "The probabilities below are this model's own, before they are normalised over"
                        + " the classes.");
              }
              addFit(page, part, page::subheading);
            });
    SpectrumSection.of(result.rows().training, model.algebra()).addTo(page);
    page.paragraph(
        "Made by Onsager "
            + model.provenance().version()
            + "."
            + data.sha256().map(hash -> " SHA-256 of the data: " + hash).orElse(""));
    return page.html();
  }

  private static void addFit(HtmlReport page, FitResult fit, Consumer<String> heading) {
    Model model = fit.model();
    fit.path()
        .filter(path -> path.points().size() > 1)
        .ifPresent(
            path -> {
              heading.accept("Coefficient path");
              PathChart.addTo(page, path, model.columns());
              heading.accept("Estimated risk");
              addRisk(page, path);
            });
    if (fit.curve().size() > 1) {
      boolean iterates =
          model.provenance().settings() instanceof Provenance.Filtered settings
              && settings.iterations().isPresent();
      heading.accept(iterates ? "Error against iteration" : "Error against λ");
      addCurve(page, fit, iterates);
    }
    addPredictions(page, fit, heading);
    if (model.kernel().isEmpty()) {
      heading.accept("Coefficients");
      CoefficientTable.addTo(
          page,
          model.provenance().settings().intercept()
              ? OptionalDouble.of(model.intercept())
              : OptionalDouble.empty(),
          fit.terms(),
          fit.inference());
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

  private static void addCurve(HtmlReport page, FitResult fit, boolean iterates) {
    ToDoubleFunction<CurvePoint> place = point -> iterates ? point.index() : point.lambda();
    Function<Function<CurvePoint, Optional<Risk>>, List<RiskChart.Point>> errors =
        error ->
            fit.curve().stream()
                .map(point -> new RiskChart.Point(place.applyAsDouble(point), error.apply(point)))
                .toList();
    RiskChart chart =
        new RiskChart()
            .curve("training", errors.apply(point -> Optional.of(point.training())), false)
            .curve("held out", errors.apply(CurvePoint::heldOut), true)
            .curve("test", errors.apply(CurvePoint::test), false)
            .curve("excess", errors.apply(CurvePoint::excess), false);
    fit.stoppingPoint()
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

  private static void addPredictions(HtmlReport page, FitResult fit, Consumer<String> heading) {
    Model model = fit.model();
    Optional<Samples> test = fit.rows().test;
    Predictions predictions =
        Predictions.of(
            model.predictor(),
            test.orElse(fit.rows().training),
            test.isPresent() ? "test" : "training",
            model.algebra());
    DoubleUnaryOperator inverseLink =
        model.loss().inverseLink().orElse(DoubleUnaryOperator.identity());
    Optional<Classes> classes = model.schema().classes();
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
          "The model has seen these rows, which flatters it. With --test, this figure shows the"
              + " test rows.");
    }
  }
}
