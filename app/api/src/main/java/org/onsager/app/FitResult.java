package org.onsager.app;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.Wiring;
import org.onsager.app.report.Overview;
import org.onsager.app.report.Summary;
import org.onsager.app.result.AdditiveRisk;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Evaluation;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.Output;
import org.onsager.app.result.PenaltyPath;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.Term;
import org.onsager.app.result.TermTest;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Risk;

/**
 * A fitted model, and what is known about it. It holds the rows for its {@link #report}; keep only
 * the {@link #model} to free them. Immutable.
 */
public final class FitResult {
  private final FitOutcome outcome;
  private final Wiring wiring;
  private final Model model;
  private final Map<String, Output> outputs;
  private final Map<String, FitResult> classes = new LinkedHashMap<>();

  FitResult(FitOutcome outcome, Wiring wiring) {
    this.outcome = outcome;
    this.wiring = wiring;
    this.outputs = outcome.outputs();
    this.model =
        new Model(
            outcome.model(),
            Provenance.of(outcome),
            Overview.of(outcome, wiring.context().algebra()),
            outcome.request().inputFiles(),
            wiring);
    outcome.classes().forEach((label, part) -> classes.put(label, new FitResult(part, wiring)));
  }

  private Optional<Choice.Penalized> penalized() {
    return outcome.choice() instanceof Choice.Penalized choice
        ? Optional.of(choice)
        : Optional.empty();
  }

  /** What predicts, and can be saved. */
  public Model model() {
    return model;
  }

  /** The mean loss plus any penalty, on the standardised scale. */
  public double objective() {
    return outcome.objective();
  }

  /** How the work ended. */
  public Convergence convergence() {
    if (outcome.choice() instanceof Choice.Penalized choice) {
      Solution solution = choice.fit().solution();
      return new Convergence(
          solution.solver(),
          solution.iterations(),
          solution.converged(),
          OptionalDouble.of(solution.optimum().optimality()));
    }
    if (outcome.choice() instanceof Choice.Filtered choice) {
      return new Convergence(
          choice.filter().spec(),
          choice.iterates() ? choice.fit().last().index() : 0,
          choice.fit().stop().settled(),
          OptionalDouble.empty());
    }
    if (outcome.choice() instanceof Choice.Additive choice) {
      return new Convergence(
          Choice.Additive.SOLVER,
          choice.solution().passes(),
          true,
          OptionalDouble.of(choice.solution().optimality()));
    }
    List<Convergence> parts = classes.values().stream().map(FitResult::convergence).toList();
    return new Convergence(
        parts.get(0).solver(),
        parts.stream().mapToInt(Convergence::iterations).sum(),
        parts.stream().allMatch(Convergence::converged),
        parts.stream().flatMapToDouble(part -> part.optimality().stream()).max());
  }

  /** The error to expect on new rows, if choosing the model estimated it. */
  public Optional<EstimatedRisk> risk() {
    return outcome
        .choice()
        .estimate((method, risk) -> new EstimatedRisk(method, risk, outcome.riskReason()));
  }

  /** On the test rows: misclassification for a classifier, else the fit's metric. */
  public Optional<Risk> testError() {
    return outcome.testError();
  }

  /** The model on the test rows, beside the constant model. */
  public Optional<Evaluation> test() {
    return outcome.findings().test();
  }

  /** For a tuned fit, the risk to expect with more rows, or why there is no forecast. */
  public Optional<RiskForecast> forecast() {
    return outcome.findings().forecast();
  }

  /** For a tuned linear fit, about the risk that {@link Fitting#additive} would give. */
  public Optional<AdditiveRisk> additiveRisk() {
    return outcome.findings().additive().get();
  }

  /** The risk of the whole procedure, if {@link Fitting#nested} asked for it. */
  public Optional<EstimatedRisk> nestedRisk() {
    return outcome.findings().nested().map(risk -> new EstimatedRisk("nested", risk, ""));
  }

  /** Those that {@link Fitting#intervals} asked for. */
  public Optional<Intervals> intervals() {
    return outcome.findings().intervals();
  }

  /** By column, the share of half-samples that selected it; see {@link Fitting#stability}. */
  public Map<String, Double> stability() {
    return Collections.unmodifiableMap(outcome.findings().stability());
  }

  /** A filter's errors, from the most regularised model to the least. */
  public List<CurvePoint> curve() {
    return outcome.choice() instanceof Choice.Filtered choice
        ? choice.fit().curve().stream()
            .map(
                stage ->
                    new CurvePoint(
                        stage.index(),
                        stage.lambda(),
                        stage.training(),
                        stage.heldOut(),
                        choice.test(stage),
                        choice.excess(stage)))
            .toList()
        : List.of();
  }

  /** A penalised fit's solutions and risks at each λ. */
  public Optional<PenaltyPath> path() {
    return penalized().filter(choice -> outputs.isEmpty()).map(Choice.Penalized::path);
  }

  /**
   * The coefficients that are not zero, from the largest standardised size down. An additive fit
   * throws: see {@link Model#terms}.
   */
  public List<Term> terms() {
    outcome.model().requireCoefficients();
    return outcome.model().labels().isEmpty() ? outcome.terms().get(0) : List.of();
  }

  /**
   * The same as the summary shows them, with a two-level category as one difference.
   *
   * @throws IllegalStateException if there are several {@link #classes} or {@link #outputs}; ask
   *     each
   */
  public Contrasts contrasts() {
    return outcome.contrasts();
  }

  /** Standard errors, for an unpenalised fit with a smooth loss. */
  public Optional<Inference> inference() {
    return penalized().filter(choice -> outputs.isEmpty()).flatMap(Choice.Penalized::inference);
  }

  /**
   * For a multinomial fit or several targets, each class or target. Path, terms and inference are
   * then theirs alone. An additive fit of several classes throws: see {@link Model#table}.
   */
  public Map<String, Output> outputs() {
    if (!model.labels().isEmpty()) {
      outcome.model().requireCoefficients();
    }
    return outputs;
  }

  /**
   * For a survival model, the test that each term's effect stays the same over time, and
   * {@linkplain TermTest#ALL that of all}. A penalised or additive fit has them for its strongest
   * terms.
   */
  public Map<String, TermTest> proportionalHazards() {
    return Collections.unmodifiableMap(outcome.findings().hazards());
  }

  /** For a survival model, how many of the training rows have an event. */
  public Optional<Long> events() {
    return outcome.events();
  }

  /** For a survival model, Harrell's concordance on the training rows. */
  public OptionalDouble concordance() {
    return outcome.concordance(wiring.context().algebra());
  }

  /**
   * For a relaxed fit, the share of the penalised coefficients. The objective is then that of the
   * penalised fit.
   */
  public OptionalDouble gamma() {
    return penalized().map(choice -> choice.fit().gamma()).orElse(OptionalDouble.empty());
  }

  /**
   * For a multiclass fit, each label's fit against the rest. Risk, curve, path, terms and inference
   * are then theirs alone; the objective and iterations here are their sums, the optimality their
   * worst, and the solver the first one's.
   */
  public Map<String, FitResult> classes() {
    return Collections.unmodifiableMap(classes);
  }

  /** How each input of the training file was read, or why it was left out. */
  public List<ColumnReading> columns() {
    return outcome.data().columns();
  }

  /** What the user may need to act on, as sentences. */
  public List<String> notices() {
    return wiring.texts(outcome.notices());
  }

  /**
   * The model's {@linkplain Model#summary summary} with all that the fit found besides, as {@code
   * fit} prints it. The wording is for people, and may change.
   */
  public String summary() {
    return new Summary(
            model.description(), Optional.of(outcome), wiring.style(), wiring.context().algebra())
        .text();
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
    return new FitReport(outcome, model, wiring);
  }

  /** The point of the curve that the model stands at. */
  public Optional<CurvePoint> stoppingPoint() {
    return curve().stream().filter(point -> point.lambda() == lambda()).findFirst();
  }

  /**
   * The strength of the penalty; infinite if a filter stopped at the constant model, and NaN for an
   * additive fit, whose terms each have their own.
   *
   * @throws IllegalStateException for a multiclass fit, which has one for each of its {@link
   *     #classes}: ask {@code classes().get(label).lambda()}
   */
  public double lambda() {
    return model.provenance().settings().lambda();
  }
}
