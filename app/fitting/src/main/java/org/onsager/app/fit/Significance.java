package org.onsager.app.fit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Design;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.inference.Dependence;
import org.onsager.app.io.Options;
import org.onsager.app.read.TrainingData;
import org.onsager.core.Message;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.validation.Errors;
import org.onsager.scorer.model.Layout;

/**
 * Which inputs matter: intervals and selection shares for a penalised or unpenalised fit.
 *
 * @param loss a scalar loss or a joint one
 * @param penalties those that the fit chooses among
 * @param unpenalized whether no penalty acts
 * @param groups which rows are held out together, unless they are independent
 */
record Significance(
    FitRequest request,
    Criterion loss,
    List<Regularizer> penalties,
    boolean unpenalized,
    TrainingData data,
    Optional<Grouping> groups,
    Estimator estimator,
    Design design,
    LinearAlgebra algebra) {
  /** Refuses, before the fit, what cannot be answered after it. */
  void check() {
    intervals().ifPresent(IntervalEstimation::check);
    stability().ifPresent(Stability::check);
  }

  /** Which rows share their noise. Standard errors, intervals and half-samples all ask here. */
  Optional<Dependence> dependence() {
    return groups.map(
        given ->
            Dependence.of(
                given.codes(),
                given.timed(),
                data.samples(),
                given.folds(
                    data.samples(), Grouping.USUAL_FOLDS.count(), request.control().seed())));
  }

  /** The same, unless the errors of independent rows were asked for. */
  Optional<Dependence> dependenceOfErrors() {
    return request.find(Options.ERRORS).equals(Optional.of(Errors.CLASSICAL))
        ? Optional.empty()
        : dependence();
  }

  /** The same choice, with standard errors that allow for groups or time. */
  Choice.Penalized withDependentErrors(Choice.Penalized choice, Consumer<Message> notices) {
    return choice.inferences().isEmpty()
        ? choice
        : dependenceOfErrors()
            .map(given -> new DependentErrors(this, given).of(choice, notices))
            .orElse(choice);
  }

  /** What the request's questions ask of this fit. */
  Findings of(Regularizer penalty, Choice.Penalized choice, Consumer<Message> notices) {
    return Findings.NONE.withSignificance(
        intervals().map(asked -> asked.of(choice, notices)),
        stability().map(asked -> asked.of(penalty, choice, notices)).orElse(Map.of()));
  }

  Layout layout() {
    return data.schema().layout();
  }

  /** The penalty factor of each column; all are 0 if no penalty acts. */
  double[] factors() {
    return unpenalized ? new double[layout().names().size()] : request.columns().factors(layout());
  }

  private Optional<IntervalEstimation> intervals() {
    return request.find(Options.INTERVALS).map(names -> new IntervalEstimation(this, names));
  }

  private Optional<Stability> stability() {
    return request.find(Options.STABILITY).map(count -> new Stability(this, count));
  }
}
