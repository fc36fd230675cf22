package org.onsager.app.fit;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.onsager.core.validation.Risk;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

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
    return choice instanceof Choice.Filtered filtered
        ? filtered.fit().objective()
        : classes().values().stream().mapToDouble(FitOutcome::objective).sum();
  }

  /**
   * The terms of a single model, with each two-level category as one if there is an intercept to
   * take the rest.
   */
  public Contrasts contrasts() {
    return contrasts(model.predictor().intercept(), terms.get(0));
  }

  /** What was asked beyond a plain penalty, and the γ that was chosen, by key. */
  public Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    if (choice instanceof Choice.Penalized made) {
      request.recorded().forEach((setting, text) -> options.put(setting.key(), text));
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

  /** A survival model has none, whatever was asked. */
  public boolean hasIntercept() {
    return request.intercept() && !model.fits(Responses.Kind.SURVIVAL);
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
                contrasts(part.intercept(), terms.get(k)),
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

  private Contrasts contrasts(double constant, List<Term> terms) {
    double intercept = constant;
    Map<String, Term> named = new LinkedHashMap<>();
    terms.forEach(term -> named.put(term.name(), term));
    if (request.intercept() && model.schema().layout() instanceof Layout.Named layout) {
      for (Feature feature : layout.features()) {
        if (feature instanceof Feature.Category category
            && category.levels().size() == 2
            && category.firstEncoded() == 0) {
          Term none = new Term("", 0, 0);
          Term first = Objects.requireNonNullElse(named.remove(category.names().get(0)), none);
          Term second = Objects.requireNonNullElse(named.remove(category.names().get(1)), none);
          String name = category.names().get(1) + " vs " + category.levels().get(0);
          intercept += first.coefficient();
          named.put(
              name,
              new Term(
                  name,
                  second.coefficient() - first.coefficient(),
                  second.standardized() - first.standardized()));
        }
      }
    }
    return new Contrasts(
        hasIntercept() ? intercept : 0,
        named.values().stream()
            .filter(term -> term.coefficient() != 0)
            .sorted(Comparator.comparingDouble(term -> -Math.abs(term.standardized())))
            .toList());
  }

  /** Why the risk was estimated as it was, or how far to trust it; may be empty. */
  public String riskReason() {
    if (choice instanceof Choice.Filtered filtered && filtered.fit().last().heldOut().isEmpty()) {
      return "";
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
}
