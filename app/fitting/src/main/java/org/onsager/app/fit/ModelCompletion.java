package org.onsager.app.fit;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.onsager.algorithms.calibration.IntervalCalibration;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.joint.BaselineHazard;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.Evaluator;
import org.onsager.app.model.Explainer;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.IntervalRule;
import org.onsager.app.model.Profiler;
import org.onsager.app.model.Scoring;
import org.onsager.app.model.Threshold;
import org.onsager.app.read.Target;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Thresholds;
import org.onsager.scorer.model.Training;

/** Adds to a fitted model what it needs of the training rows, and measures it on the test rows. */
record ModelCompletion(LinearAlgebra algebra) {

  /** Refuses, before the fit, a threshold that this loss cannot have. */
  static void check(FitRequest request, Criterion loss) {
    if (threshold(request, 1).isEmpty()) {
      return;
    }

    if (!(loss.takes(LabelDomain.BINARY) && loss.hasProbabilities())) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs the probability of one of two classes, and the loss '%s' gives none.",
                  Options.THRESHOLD, loss.spec())
              .mend("Leave it out, or use %s.", Options.spec(Options.LOSS, "logistic")));
    }
  }

  /** The threshold that was asked for, on the scale of the probabilities that this fit gives. */
  private static OptionalDouble threshold(FitRequest request, Target target) {
    return threshold(
        request, request.classWeights() == ClassWeights.BALANCED ? target.oddsAgainst() : 1);
  }

  private static OptionalDouble threshold(FitRequest request, double oddsFactor) {
    return request.find(Options.THRESHOLD).stream()
        .mapToDouble(rule -> Threshold.parse(rule, oddsFactor))
        .findFirst();
  }

  /** The test error is the method's own, if it has one. */
  FitOutcome of(FitOutcome outcome, FitMethod.Task task, Optional<Risk> testError) {
    FittedModel fitted =
        withThresholds(outcome.model().with(baseline(outcome.model(), task.data())), task.data());
    Samples rows = task.data().samples();
    Supplier<Training.Residuals> residuals =
        outcome
            .findings()
            .heldOut()
            .filter(unused -> IntervalRule.suits(fitted))
            .<Supplier<Training.Residuals>>map(
                heldOut ->
                    Suppliers.memoize(
                        () ->
                            IntervalCalibration.of(
                                fitted.family(), heldOut, Vectors.sum(rows.weights()))))
            .orElse(Training.Residuals.NONE);
    Optional<Training.Estimate> risk = outcome.choice().estimate(ModelCompletion::estimate);
    FittedModel model =
        fitted.with(
            threshold(outcome.request(), task.data().target()),
            Optional.of(
                new Training(
                    ConstantModel.of(fitted.criterion(), rows),
                    risk.filter(each -> Double.isFinite(each.value())).stream().toList(),
                    Explainer.meansToKeep(fitted, rows, algebra),
                    residuals,
                    outcome
                        .findings()
                        .grouping()
                        .filter(found -> found.kind() == Grouping.Kind.GROUPS)
                        .map(Grouping::column),
                    Optional.of(
                        Profiler.of(
                            fitted,
                            task.rows().inMemory().orElseThrow().table().cells(),
                            rows,
                            algebra)))));
    return tested(outcome, model, task.metric(), testError);
  }

  private FittedModel withThresholds(FittedModel model, TrainingData data) {
    Samples rows = data.samples();
    return model.criterion() instanceof Criterion.Joint joint
        ? joint
            .thresholds(
                rows,
                () ->
                    Vectors.select(model.links(rows, algebra)[0], Vectors.support(rows.weights())))
            .map(values -> model.with(new Thresholds(data.outputs().classes(), values)))
            .orElse(model)
        : model;
  }

  private Optional<Baseline> baseline(FittedModel model, TrainingData data) {
    Samples rows = data.samples();
    return model
        .joint()
        .filter(loss -> loss.response() == Responses.Kind.SURVIVAL)
        .map(
            loss ->
                loss.on(rows.asResponses())
                    .at(
                        new double[][] {
                          Vectors.select(
                              model.links(rows, algebra)[0], Vectors.support(rows.weights()))
                        })
                    .logHazards())
        .filter(jumps -> jumps.length > 0)
        .map(
            jumps ->
                BaselineHazard.of(
                    data.outputs().event(),
                    data.outputs().start(),
                    data.outputs().strata(),
                    rows.asResponses(),
                    jumps));
  }

  private static Training.Estimate estimate(String method, Risk risk) {
    return new Training.Estimate(
        method, risk.metric().toString(), risk.value(), risk.standardError());
  }

  /** From the completed models of each class against the rest. */
  FitOutcome ofClasses(FitOutcome outcome) {
    List<Training> kept =
        outcome.classes().values().stream()
            .map(part -> part.model().training().orElseThrow())
            .toList();
    List<Training.Estimate> risks = kept.stream().flatMap(each -> each.risks().stream()).toList();
    Training training =
        new Training(
            kept.stream().mapToDouble(each -> each.constants()[0]).toArray(),
            risks.size() == kept.size() ? risks : List.of(),
            Explainer.meansToKeep(
                outcome.model(), outcome.data().training().orElseThrow(), algebra),
            Training.Residuals.NONE,
            kept.get(0).groups(),
            Optional.of(
                Profiler.joined(kept.stream().map(each -> each.profile().orElseThrow()).toList())));
    return tested(
        outcome,
        outcome.model().with(OptionalDouble.empty(), Optional.of(training)),
        Metric.MISCLASSIFICATION,
        Optional.empty());
  }

  /** A classifier's test error is its share of mistakes, whatever it was tuned by. */
  private FitOutcome tested(
      FitOutcome outcome, FittedModel model, Metric metric, Optional<Risk> known) {
    if (outcome.data().test().isEmpty()) {
      return outcome.with(model, Optional.empty(), outcome.findings());
    }
    Samples test = outcome.data().test().get();
    double[][] links = model.links(test, algebra);
    return outcome.with(
        model,
        known.or(
            () ->
                Optional.of(
                    model.classLabels().isEmpty()
                        ? Scoring.error(model, metric, test, links)
                        : Scoring.misclassification(model, test, links))),
        outcome.findings().withTest(Optional.of(Evaluator.of(model, test, links))));
  }
}
