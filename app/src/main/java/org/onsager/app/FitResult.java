package org.onsager.app;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.result.Inference;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.Term;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/**
 * A fitted model, and what is known about it.
 *
 * @param objective the mean loss plus any penalty, on the standardised scale
 * @param risk the error to expect on new rows, if choosing the model estimated it
 * @param testError on the test rows: misclassification for a classifier, else the fit's metric
 * @param curve a filter's errors, from the most regularised model to the least
 * @param path a penalised fit's solutions and risks at each λ
 * @param terms the coefficients that are not zero, from the largest standardised size down
 * @param inference standard errors, for an unpenalised fit with a smooth loss
 * @param classes for a multiclass fit, each label's fit against the rest. Risk, curve, path, terms
 *     and inference are then theirs alone; the objective and iterations here are their sums, the
 *     optimality their worst, and the solver the first one's
 * @param notices what was assumed or done to the data, as sentences for the user
 */
public record FitResult(
    Model model,
    double objective,
    Convergence convergence,
    Optional<EstimatedRisk> risk,
    Optional<Risk> testError,
    List<CurvePoint> curve,
    Optional<PenaltyPath> path,
    List<Term> terms,
    Optional<Inference> inference,
    Map<String, FitResult> classes,
    List<String> notices,
    FitRows rows) {

  public FitResult {
    curve = List.copyOf(curve);
    terms = List.copyOf(terms);
    classes = Collections.unmodifiableMap(new LinkedHashMap<>(classes));
    notices = List.copyOf(notices);
  }

  /**
   * How the work ended.
   *
   * @param solver the solver or filter that did it
   * @param iterations for a filter, the stopping time; 0 for one in closed form
   * @param converged false if a stopping rule ran out of iterations; a solver that does gives no
   *     result
   * @param optimality the relative KKT residual; a filter seeks no optimum, and has none
   */
  public record Convergence(
      Spec solver, int iterations, boolean converged, OptionalDouble optimality) {}

  /**
   * An estimate from the training rows.
   *
   * @param method the name of the rule or tuner that made it
   * @param reason why that method was used, or how far to trust it; may be empty
   */
  public record EstimatedRisk(String method, Risk risk, String reason) {}

  /** The fit as an HTML page, which is drawn only when asked for. */
  public FitReport report() {
    return new FitReport(this);
  }

  /** The point of the curve that the model stands at. */
  public Optional<CurvePoint> chosen() {
    return curve.stream().filter(point -> point.lambda() == lambda()).findFirst();
  }

  /**
   * Infinite if a filter stopped at the constant model. A multiclass fit has one per class only.
   */
  public double lambda() {
    return model.provenance().settings().lambda();
  }
}
