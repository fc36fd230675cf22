package org.onsager.app.fit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.model.ConstantModel;
import org.onsager.app.model.Evaluator;
import org.onsager.app.model.Explainer;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.IntervalCalibration;
import org.onsager.app.model.IntervalRule;
import org.onsager.app.model.Scoring;
import org.onsager.app.model.Threshold;
import org.onsager.app.read.Target;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.ClassVote;
import org.onsager.scorer.model.Training;

/** Adds to a fitted model what it needs of the training rows, and measures it on the test rows. */
final class ModelCompletion {
  private ModelCompletion() {}

  /** Refuses, before the fit, a threshold that this loss cannot have. */
  static void check(FitRequest request, Criterion loss) {
    if (threshold(request, 1).isEmpty()) {
      return;
    }

    if (!(loss.takes(LabelDomain.BINARY) && loss.hasProbabilities())) {
      throw new InvalidInputException(
          Message.of(
                  Options.THRESHOLD,
                  " needs the probability of one of two classes, and the loss '",
                  loss.spec(),
                  "' gives none.")
              .mend("Leave it out, or use ", Options.spec(Options.LOSS, "logistic"), "."));
    }
  }

  /** The threshold that was asked for, on the scale of the probabilities that this fit gives. */
  static OptionalDouble threshold(FitRequest request, Target target) {
    return threshold(
        request, request.classWeights() == ClassWeights.BALANCED ? target.oddsAgainst() : 1);
  }

  private static OptionalDouble threshold(FitRequest request, double oddsFactor) {
    return request.find(Options.THRESHOLD).stream()
        .mapToDouble(rule -> Threshold.parse(rule, oddsFactor))
        .findFirst();
  }

  static FitOutcome of(FitOutcome outcome, LinearAlgebra algebra) {
    Optional<Map<String, Double>> means =
        Explainer.meansToKeep(outcome.model(), outcome.data().training().orElseThrow(), algebra);
    return outcome.classes().isEmpty()
        ? single(outcome, means, algebra)
        : perClass(outcome, means, algebra);
  }

  private static FitOutcome single(
      FitOutcome outcome, Optional<Map<String, Double>> means, LinearAlgebra algebra) {
    FittedModel fitted = outcome.model();
    Samples rows = outcome.data().training().orElseThrow();
    Supplier<Training.Residuals> residuals =
        outcome
            .findings()
            .heldOut()
            .filter(unused -> IntervalRule.suits(fitted))
            .map(heldOut -> IntervalCalibration.of(fitted, heldOut, Vectors.sum(rows.weights())))
            .orElse(Training.Residuals.NONE);
    FittedModel model =
        fitted.with(
            fitted.threshold(),
            Optional.of(
                new Training(
                    ConstantModel.of(fitted, rows),
                    risk(outcome.choice()).filter(each -> Double.isFinite(each.value())).stream()
                        .toList(),
                    means,
                    residuals)));
    return tested(outcome, model, outcome.data().test(), algebra);
  }

  private static Optional<Training.Estimate> risk(Choice choice) {
    if (choice instanceof Choice.Filtered filtered) {
      return filtered.risk().map(risk -> estimate(filtered.stop().orElseThrow().name(), risk));
    }
    return ((Choice.Penalized) choice)
        .tuning()
        .map(tuning -> estimate(tuning.method().name(), tuning.risk()));
  }

  private static Training.Estimate estimate(String method, Risk risk) {
    return new Training.Estimate(
        method, risk.metric().toString(), risk.value(), risk.standardError());
  }

  private static FitOutcome perClass(
      FitOutcome outcome, Optional<Map<String, Double>> means, LinearAlgebra algebra) {
    Map<String, FitOutcome> parts = new LinkedHashMap<>(outcome.classes());
    parts.replaceAll((label, part) -> single(part, means, algebra));
    List<Training> kept =
        parts.values().stream().map(part -> part.model().training().orElseThrow()).toList();
    List<Training.Estimate> risks = kept.stream().flatMap(each -> each.risks().stream()).toList();
    Training training =
        new Training(
            kept.stream().mapToDouble(each -> each.constants()[0]).toArray(),
            risks.size() == kept.size() ? risks : List.of(),
            means,
            Training.Residuals.NONE);
    FitOutcome whole =
        new FitOutcome(
            outcome.request(),
            outcome.data(),
            new Choice.PerClass(Collections.unmodifiableMap(parts)),
            outcome.model(),
            outcome.terms(),
            outcome.testError(),
            outcome.findings(),
            outcome.notices());
    return tested(
        whole,
        outcome.model().with(OptionalDouble.empty(), Optional.of(training)),
        outcome.data().test().map(rows -> byPosition(rows, List.copyOf(parts.values()))),
        algebra);
  }

  /** The test rows, each labelled by the position of the class in whose fit it is positive. */
  private static Samples byPosition(Samples rows, List<FitOutcome> parts) {
    List<double[]> signs =
        parts.stream().map(part -> part.data().test().orElseThrow().labels()).toList();
    return new Samples(
        rows.features(),
        Vectors.of(
            rows.rows(), i -> ClassVote.winner(Vectors.of(signs.size(), k -> signs.get(k)[i]))),
        rows.weights(),
        rows.offsets(),
        rows.counts());
  }

  private static FitOutcome tested(
      FitOutcome outcome, FittedModel model, Optional<Samples> test, LinearAlgebra algebra) {
    if (test.isEmpty()) {
      return outcome.with(model, outcome.testError(), outcome.findings());
    }
    double[][] links = model.links(test.get(), algebra);
    return outcome.with(
        model,
        model.threshold().isPresent()
            ? Optional.of(Scoring.misclassification(model, test.get(), links[0]))
            : outcome.testError(),
        outcome.findings().withTest(Optional.of(Evaluator.of(model, test.get(), links))));
  }
}
