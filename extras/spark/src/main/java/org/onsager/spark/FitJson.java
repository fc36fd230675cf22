package org.onsager.spark;

import java.util.LinkedHashMap;
import java.util.Map;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.core.solver.Solution;

/** The result of a distributed fit, under the keys that {@code onsager fit} uses. */
final class FitJson {
  private FitJson() {}

  static Map<String, Object> of(Model model, FitSummary summary) {
    Solution solution = summary.fit().solution();
    Provenance.Penalized settings = (Provenance.Penalized) model.provenance().settings();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("loss", model.loss().spec());
    json.put("penalty", settings.penalty());
    json.put("rows", model.provenance().data().rows());
    json.put("objective", solution.last().objective());
    json.put("lambda", settings.lambda());
    json.put("intercept", model.intercept());
    json.put("coefficients", model.coefficients());
    json.put("nonzeros", model.nonzeros());
    json.put("converged", solution.converged());
    json.put("optimality", solution.last().optimality());
    json.put("iterations", solution.iterations());
    json.put("solver", solution.solver());
    summary.tuning().ifPresent(tuned -> putChoice(tuned, settings.tuning().orElseThrow(), json));
    json.put("passes", summary.passes());
    json.put("bytes", summary.bytes());
    return json;
  }

  private static void putChoice(
      TunedFit tuned, Provenance.Tuning tuning, Map<String, Object> json) {
    Map<String, Object> risk = new LinkedHashMap<>();
    risk.put("method", tuning.method());
    risk.put("metric", tuning.metric());
    risk.put("value", tuned.risk().value());
    tuned.risk().standardError().ifPresent(error -> risk.put("standardError", error));
    json.put("risk", risk);
    json.put("folds", tuned.folds().orElseThrow());
    json.put("select", tuning.select());
    json.put("lambdaMin", tuned.path().get(tuned.best()).lambda());
    json.put("lambda1se", tuned.path().get(tuned.withinOneStandardError()).lambda());
  }
}
