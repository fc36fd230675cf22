package org.onsager.app.fit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.Scoring;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Output;
import org.onsager.app.result.Term;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/**
 * The one value that a fit ends in. The result in Java, the summary, the report and the model file
 * are views of it.
 *
 * @param terms for each output, the coefficients that are not zero, from the largest standardised
 *     size down
 */
public record FitOutcome(
    FitRequest request,
    Data data,
    Choice choice,
    FittedModel model,
    List<List<Term>> terms,
    Optional<Risk> testError,
    Findings findings,
    List<Message> notices) {
  /** The same fit, with its model completed and measured. */
  FitOutcome with(FittedModel completed, Optional<Risk> error, Findings found) {
    return new FitOutcome(request, data, choice, completed, terms, error, found, notices);
  }

  /**
   * The rows behind it.
   *
   * @param sha256 of the training file
   * @param columns how each input of a file was read, or why it was left out
   * @param training empty if the rows are distributed
   */
  public record Data(
      long rows,
      Optional<String> sha256,
      List<ColumnReading> columns,
      Optional<Samples> training,
      Optional<Samples> test) {}

  /** For a multiclass fit, each label's fit against the rest; else empty. */
  public Map<String, FitOutcome> classes() {
    return choice instanceof Choice.PerClass each ? each.parts() : Map.of();
  }

  /** The mean loss plus any penalty, on the standardised scale; for several classes their sum. */
  public double objective() {
    if (choice instanceof Choice.Penalized penalized) {
      return penalized.fit().solution().optimum().objective();
    }
    if (choice instanceof Choice.Additive additive) {
      return additive.solution().objective();
    }
    return choice instanceof Choice.Filtered filtered
        ? filtered.fit().objective()
        : classes().values().stream().mapToDouble(FitOutcome::objective).sum();
  }

  /**
   * The terms of a single model, with each two-level category as one if there is an intercept to
   * take the rest.
   */
  public Contrasts contrasts() {
    model.requireCoefficients();
    return model.contrasts(model.predictor(), terms.get(0), hasIntercept());
  }

  /** What was asked beyond a plain penalty, and the γ that was chosen, by key. */
  public Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    request.recorded().forEach((setting, text) -> options.put(setting.key(), text));
    if (choice instanceof Choice.Penalized made) {
      made.fit().gamma().ifPresent(gamma -> options.put("gamma", Numbers.exact(gamma)));
      made.fit()
          .targetLambdas(made.penalty())
          .ifPresent(each -> options.put("target-lambdas", byOutput(each)));
      made.fit().targetScales().ifPresent(each -> options.put("target-scales", byOutput(each)));
      request
          .find(Options.TIME_COLUMN)
          .ifPresent(column -> options.put(Options.TIME_COLUMN.key(), column));
    }
    return options;
  }

  private String byOutput(double[] values) {
    return IntStream.range(0, values.length)
        .mapToObj(k -> model.labels().get(k) + "=" + Numbers.rounded(values[k], 7))
        .collect(Collectors.joining(","));
  }

  /** A survival or ordinal model has none, whatever was asked. */
  public boolean hasIntercept() {
    return request.intercept() && model.criterion().hasIntercept();
  }

  /** The classes or targets of a joint fit; else empty. */
  public Map<String, Output> outputs() {
    Map<String, Output> outputs = new LinkedHashMap<>();
    if (choice instanceof Choice.Penalized penalized) {
      for (int k = 0; k < model.labels().size(); k++) {
        Predictor part = model.predictors().get(k);
        boolean reference = k == 0 && model.fits(Responses.Kind.CLASSES);
        outputs.put(
            model.labels().get(k),
            new Output(
                part.intercept(),
                model.coefficients(part),
                model.contrasts(part, terms.get(k), hasIntercept()),
                penalized.inferences().stream().skip(k).filter(errors -> !reference).findFirst(),
                penalized.paths().get(k)));
      }
    }
    return Collections.unmodifiableMap(outputs);
  }

  /** Harrell's, on the training rows of a survival model, if some row outlives an event. */
  public OptionalDouble concordance(LinearAlgebra algebra) {
    try {
      return data.training().stream()
          .filter(rows -> model.fits(Responses.Kind.SURVIVAL))
          .mapToDouble(
              rows ->
                  Scoring.error(model, Metric.CONCORDANCE, rows, model.links(rows, algebra))
                      .value())
          .findFirst();
    } catch (InvalidInputException e) {
      return OptionalDouble.empty();
    }
  }

  /** Why the risk was estimated as it was, or how far to trust it; may be empty. */
  public String riskReason() {
    if (choice instanceof Choice.Filtered filtered && filtered.fit().last().heldOut().isEmpty()) {
      return "";
    }
    if (choice instanceof Choice.Additive additive && findings.grouping().isEmpty()) {
      return "The variances and the pairs were chosen anew without "
          + (additive.folds() == 1
              ? "a fifth of the rows."
              : "each of " + additive.folds() + " folds.");
    }
    return findings
        .grouping()
        .map(Grouping::reason)
        .orElseGet(
            () ->
                choice instanceof Choice.Penalized penalized
                    ? penalized.tuning().map(Choice.Tuning::reason).orElse("")
                    : "");
  }

  /** The training file's name, without its folder. */
  public Optional<String> fileName() {
    return request.source().path().map(path -> String.valueOf(path.getFileName()));
  }

  /** The fit of each class against the rest, or else this one. */
  public List<FitOutcome> parts() {
    return classes().isEmpty() ? List.of(this) : List.copyOf(classes().values());
  }

  /** How many of a survival model's training rows have an event. */
  public Optional<Long> events() {
    return data.training()
        .filter(rows -> model.fits(Responses.Kind.SURVIVAL))
        .map(
            rows ->
                Math.round(
                    Vectors.sum(
                        Vectors.product(rows.presentCounts(), rows.responses()[Responses.EVENT]))));
  }

  /** The error on the test rows in the metric of the fit's own risk, if it has both. */
  public Optional<Risk> testRisk() {
    return choice
        .estimate((method, risk) -> risk.metric())
        .flatMap(
            metric ->
                testError
                    .filter(error -> error.metric() == metric)
                    .or(
                        () ->
                            findings
                                .test()
                                .map(test -> test.metrics().get(metric.toString()))
                                .map(value -> new Risk(metric, value, OptionalDouble.empty()))));
  }
}
