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
 * A fitted model, and what is known about it. It holds the rows for its {@link #report}; keep only
 * the {@link #model} to free them. Immutable.
 */
public final class FitResult {
  private final Model model;
  private final double objective;
  private final Convergence convergence;
  private final Optional<EstimatedRisk> risk;
  private final Optional<Risk> testError;
  private final List<CurvePoint> curve;
  private final Optional<PenaltyPath> path;
  private final List<Term> terms;
  private final Optional<Inference> inference;
  private final Map<String, FitResult> classes;
  private final List<String> notices;
  private final FitRows rows;

  FitResult(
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
    this.model = model;
    this.objective = objective;
    this.convergence = convergence;
    this.risk = risk;
    this.testError = testError;
    this.curve = List.copyOf(curve);
    this.path = path;
    this.terms = List.copyOf(terms);
    this.inference = inference;
    this.classes = Collections.unmodifiableMap(new LinkedHashMap<>(classes));
    this.notices = List.copyOf(notices);
    this.rows = rows;
  }

  public Model model() {
    return model;
  }

  /** The mean loss plus any penalty, on the standardised scale. */
  public double objective() {
    return objective;
  }

  public Convergence convergence() {
    return convergence;
  }

  /** The error to expect on new rows, if choosing the model estimated it. */
  public Optional<EstimatedRisk> risk() {
    return risk;
  }

  /** On the test rows: misclassification for a classifier, else the fit's metric. */
  public Optional<Risk> testError() {
    return testError;
  }

  /** A filter's errors, from the most regularised model to the least. */
  public List<CurvePoint> curve() {
    return curve;
  }

  /** A penalised fit's solutions and risks at each λ. */
  public Optional<PenaltyPath> path() {
    return path;
  }

  /** The coefficients that are not zero, from the largest standardised size down. */
  public List<Term> terms() {
    return terms;
  }

  /** Standard errors, for an unpenalised fit with a smooth loss. */
  public Optional<Inference> inference() {
    return inference;
  }

  /**
   * For a multiclass fit, each label's fit against the rest. Risk, curve, path, terms and inference
   * are then theirs alone; the objective and iterations here are their sums, the optimality their
   * worst, and the solver the first one's.
   */
  public Map<String, FitResult> classes() {
    return classes;
  }

  /** What was assumed or done to the data, as sentences for the user. */
  public List<String> notices() {
    return notices;
  }

  FitRows rows() {
    return rows;
  }

  /**
   * The settings, risk and convergence as labelled lines; for a multiclass fit, how its classes are
   * joined. The wording is for people, and may change.
   */
  public Map<String, String> describe() {
    return classes.isEmpty() ? FitDescription.fit(this) : FitDescription.classes(this);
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
  public Optional<CurvePoint> stoppingPoint() {
    return curve.stream().filter(point -> point.lambda() == lambda()).findFirst();
  }

  /**
   * Infinite if a filter stopped at the constant model. A multiclass fit has one per class only.
   */
  public double lambda() {
    return model.provenance().settings().lambda();
  }
}
