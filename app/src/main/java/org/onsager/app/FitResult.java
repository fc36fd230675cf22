package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/**
 * A fitted model, and what is known about it.
 *
 * @param objective the mean loss plus any penalty, on the standardised scale
 * @param risk the error to expect on new rows, if choosing the model estimated it
 * @param testError on the test rows: misclassification for a classifier, else the fit's metric
 * @param curve the errors from the most regularised model to the least; empty for a penalised fit
 *     at one λ
 * @param notices what was assumed or done to the data, as sentences for the user
 */
public record FitResult(
    Model model,
    double objective,
    Convergence convergence,
    Optional<EstimatedRisk> risk,
    Optional<Risk> testError,
    List<CurvePoint> curve,
    List<String> notices) {

  public FitResult {
    curve = List.copyOf(curve);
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
   * @param method the name of the rule that made it
   */
  public record EstimatedRisk(String method, Risk risk) {}

  /** The point of the curve that the model stands at. */
  public Optional<CurvePoint> chosen() {
    return curve.stream().filter(point -> point.lambda() == lambda()).findFirst();
  }

  /** Infinite if a filter stopped at the constant model. */
  public double lambda() {
    return model.provenance().settings().lambda();
  }
}
