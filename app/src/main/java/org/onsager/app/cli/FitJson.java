package org.onsager.app.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.onsager.app.CurvePoint;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.kernel.Kernel;

/**
 * The result of a fit as a JSON object. A key that does not apply to a filter or a kernel is null.
 */
final class FitJson {
  private FitJson() {}

  static Map<String, @Nullable Object> of(FitResult result) {
    if (!result.classes().isEmpty()) {
      return multiclass(result);
    }
    Model model = result.model();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("loss", model.loss().spec());
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      json.put("penalty", settings.penalty());
    } else if (model.provenance().settings() instanceof Provenance.Filtered settings) {
      json.put("filter", settings.filter());
      json.put("kernel", model.kernel().map(Kernel::spec).orElse(null));
      json.put("centers", model.kernel().isPresent() ? model.centerCoefficients().size() : null);
      json.put("step", orNull(settings.step()));
      json.put("stop", settings.stop().orElse(null));
    }
    model.positiveClass().ifPresent(label -> json.put("positiveClass", Labels.typed(label)));
    json.put("rows", model.provenance().data().rows());
    json.put("objective", result.objective());
    json.put("lambda", result.lambda());
    json.put("intercept", model.intercept());
    json.put("coefficients", model.kernel().isEmpty() ? model.coefficients() : null);
    json.put("nonzeros", model.kernel().isEmpty() ? model.nonzeros() : null);
    json.put("converged", result.convergence().converged());
    json.put("optimality", orNull(result.convergence().optimality()));
    json.put("iterations", result.convergence().iterations());
    json.put("solver", result.convergence().solver());
    result.risk().ifPresent(estimate -> json.put("risk", risk(estimate)));
    if (model.provenance().settings() instanceof Provenance.Penalized settings) {
      settings.tuning().ifPresent(tuning -> putChoice(tuning, result.path().orElseThrow(), json));
    }
    result.inference().ifPresent(inference -> json.put("standardErrors", errors(inference)));
    putTestError(result, json);
    result
        .stoppingPoint()
        .flatMap(CurvePoint::excess)
        .ifPresent(excess -> json.put("excessRisk", excess.value()));
    return json;
  }

  private static Map<String, @Nullable Object> multiclass(FitResult result) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("loss", result.model().loss().spec());
    json.put("multiclass", "one-versus-rest");
    json.put("rows", result.model().provenance().data().rows());
    json.put("converged", result.convergence().converged());
    putTestError(result, json);
    Map<String, Object> classes = new LinkedHashMap<>();
    result.classes().forEach((label, part) -> classes.put(label, of(part)));
    json.put("classes", classes);
    return json;
  }

  private static void putTestError(FitResult result, Map<String, @Nullable Object> json) {
    result
        .testError()
        .ifPresent(
            error -> {
              json.put("testError", error.value());
              json.put("testMetric", error.metric());
            });
  }

  private static void putChoice(
      Provenance.Tuning tuning, PenaltyPath path, Map<String, @Nullable Object> json) {
    json.put("folds", tuning.folds().isPresent() ? tuning.folds().getAsInt() : null);
    json.put("select", tuning.select());
    json.put("lambdaMin", path.points().get(path.best()).lambda());
    json.put("lambda1se", path.points().get(path.withinOneStandardError()).lambda());
  }

  private static Map<String, @Nullable Object> errors(Inference inference) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("method", inference.methodName());
    json.put("statistic", inference.statistic());
    json.put("intercept", orNull(inference.intercept()));
    json.put("coefficients", inference.coefficients());
    return json;
  }

  private static Map<String, @Nullable Object> risk(FitResult.EstimatedRisk estimate) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("method", estimate.method());
    json.put("metric", estimate.risk().metric());
    json.put("value", estimate.risk().value());
    json.put("standardError", orNull(estimate.risk().standardError()));
    json.put("reason", estimate.reason().isEmpty() ? null : estimate.reason());
    return json;
  }

  static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }
}
