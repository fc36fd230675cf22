package org.onsager.app.cli;

import java.util.Map;
import java.util.Optional;
import org.onsager.app.CurvePoint;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.report.Overview;
import org.onsager.app.result.AdditiveRisk;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Output;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.RiskForecast;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.json.JsonObject;

/**
 * The result of a fit as a JSON object. A key that does not apply to a filter or a kernel is null.
 */
final class FitJson {
  private FitJson() {}

  static JsonObject of(Host.Run run) {
    JsonObject json =
        of(run.result())
            .with(
                "columns",
                run.result().columns().stream()
                    .map(column -> Overview.json(column).with("leftOut", column.kind().isLeftOut()))
                    .toList());
    run.costs().forEach(json::with);
    return json;
  }

  private static JsonObject of(FitResult result) {
    Model model = result.model();
    JsonObject json = new JsonObject().with("loss", model.lossSpec());
    if (!result.classes().isEmpty()) {
      JsonObject classes = new JsonObject();
      result.classes().forEach((label, part) -> classes.with(label, of(part)));
      json.with("multiclass", "one-versus-rest")
          .with("rows", model.provenance().data().rows())
          .with("converged", result.convergence().converged());
      return withTestError(result, json).with("classes", classes);
    }
    if (model.provenance().settings() instanceof Provenance.Additive) {
      return withTestError(result, additive(result, json));
    }
    Optional<Model> single = Optional.of(model).filter(unused -> result.outputs().isEmpty());
    Optional<Model> linear = single.filter(unused -> model.kernel().isEmpty());
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      json.with("penalty", settings.penalty());
    } else if (model.provenance().settings() instanceof Provenance.Filtered settings) {
      withFilter(model, settings, json);
    }
    json.withAny("positiveClass", model.positiveClass().map(Labels::typed))
        .with("rows", model.provenance().data().rows())
        .with("objective", result.objective())
        .with("lambda", result.lambda())
        .withAny("gamma", result.gamma().stream().boxed().findFirst())
        .with("intercept", single.map(Model::intercept))
        .with("coefficients", linear.map(Model::coefficients))
        .with(
            "nonzeros",
            Optional.of(model)
                .filter(unused -> single.isEmpty() || linear.isPresent())
                .map(Model::nonzeros))
        .with("converged", result.convergence().converged())
        .with("optimality", result.convergence().optimality())
        .with("iterations", result.convergence().iterations())
        .with("solver", result.convergence().solver())
        .withAny("risk", result.risk().map(FitJson::risk));
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      settings.tuning().ifPresent(tuning -> putChoice(tuning, result, json));
    }
    if (result.risk().isPresent()) {
      json.with("additiveRisk", result.additiveRisk().map(AdditiveRisk::value));
    }
    json.withAny("standardErrors", result.inference().map(FitJson::errors));
    result
        .inference()
        .ifPresent(
            errors -> errors.dispersion().ifPresent(value -> json.with("dispersion", value)));
    SignificanceOutput.addTo(json, result);
    putForecast(result.forecast(), json);
    putSurvivalAndOrder(result, json);
    if (single.isEmpty()) {
      JsonObject outputs = new JsonObject();
      for (Map.Entry<String, Output> each : result.outputs().entrySet()) {
        Optional<JsonObject> errors = each.getValue().inference().map(FitJson::errors);
        outputs.with(each.getKey(), output(model, each.getKey()).withAny("standardErrors", errors));
      }
      json.with("outputs", outputs);
    }
    return withTestError(result, json)
        .withAny("excessRisk", result.stoppingPoint().flatMap(CurvePoint::excess).map(Risk::value));
  }

  /** Adds the settings of a filter and its kernel. */
  static JsonObject withFilter(Model model, Provenance.Filtered settings, JsonObject json) {
    return json.with("filter", settings.filter())
        .with("kernel", model.kernel().map(Kernel::spec))
        .with("centers", model.kernel().map(kernel -> model.centerCoefficients().size()))
        .with("step", settings.step())
        .with("stop", settings.stop());
  }

  /** One class or target of a joint model. */
  static JsonObject output(Model model, String label) {
    return new JsonObject()
        .with("intercept", model.intercept(label))
        .with("coefficients", model.coefficients(label));
  }

  private static JsonObject withTestError(FitResult result, JsonObject json) {
    return json.withAny("nestedRisk", result.nestedRisk().map(FitJson::risk))
        .withAny("testError", result.testError().map(Risk::value))
        .withAny("testMetric", result.testError().map(Risk::metric))
        .withAny("test", result.test().map(EvaluationJson::of));
  }

  private static void putForecast(Optional<RiskForecast> forecast, JsonObject json) {
    Optional<RiskForecast> made = forecast.filter(each -> each.reason().isEmpty());
    json.with("forecast", made.map(each -> each.points().stream().map(FitJson::point).toList()))
        .withAny(
            "forecastReason",
            forecast.map(RiskForecast::reason).filter(reason -> !reason.isEmpty()));
  }

  private static JsonObject point(RiskForecast.Point point) {
    return new JsonObject().with("rows", point.rows()).with("risk", point.risk());
  }

  private static void putChoice(Provenance.Tuning tuning, FitResult result, JsonObject json) {
    PenaltyPath path =
        result.path().orElseGet(() -> result.outputs().values().iterator().next().path());
    json.with("folds", tuning.folds())
        .with("select", tuning.select())
        .with("lambdaMin", path.points().get(path.best()).lambda())
        .with("lambda1se", path.points().get(path.withinOneStandardError()).lambda());
  }

  private static JsonObject errors(Inference inference) {
    return new JsonObject()
        .with("method", inference.methodName())
        .with("statistic", inference.statistic())
        .with("intercept", inference.intercept())
        .with("coefficients", inference.coefficients());
  }

  private static JsonObject risk(FitResult.EstimatedRisk estimate) {
    return risk(estimate.method(), estimate.risk())
        .with("reason", Optional.of(estimate.reason()).filter(reason -> !reason.isEmpty()));
  }

  static JsonObject risk(String method, Risk risk) {
    return new JsonObject()
        .with("method", method)
        .with("metric", risk.metric())
        .with("value", risk.value())
        .with("standardError", risk.standardError());
  }

  private static JsonObject additive(FitResult result, JsonObject json) {
    Model model = result.model();
    json.withAny("positiveClass", model.positiveClass().map(Labels::typed))
        .with("rows", model.provenance().data().rows())
        .with("objective", result.objective());
    withTerms(model, json)
        .with("converged", result.convergence().converged())
        .with("optimality", result.convergence().optimality())
        .with("iterations", result.convergence().iterations())
        .with("solver", result.convergence().solver())
        .withAny("risk", result.risk().map(FitJson::risk));
    putForecast(result.forecast(), json);
    putSurvivalAndOrder(result, json);
    return json;
  }

  private static void putSurvivalAndOrder(FitResult result, JsonObject json) {
    withThresholds(result.model(), json).withAny("events", result.events());
    result.concordance().ifPresent(value -> json.with("concordance", value));
    json.withAny(
        "proportionalHazards",
        Optional.of(result.proportionalHazards())
            .filter(tests -> !tests.isEmpty())
            .map(SignificanceOutput::json));
  }

  static JsonObject withThresholds(Model model, JsonObject json) {
    return json.withAny(
        "thresholds", Optional.of(model.thresholds()).filter(all -> !all.isEmpty()));
  }

  /** Adds an additive model's terms, and the keys of a linear one that it has no value for. */
  static JsonObject withTerms(Model model, JsonObject json) {
    return json.with("lambda", Optional.empty())
        .with(
            "intercept",
            Optional.of(model).filter(unused -> model.labels().isEmpty()).map(Model::intercept))
        .with("coefficients", Optional.empty())
        .with("nonzeros", Optional.empty())
        .with(
            "terms",
            model.terms().stream()
                .map(
                    term ->
                        new JsonObject()
                            .with("name", term.name())
                            .with("inputs", term.inputs())
                            .with("importance", term.importance())
                            .with("degreesOfFreedom", term.degreesOfFreedom()))
                .toList());
  }
}
