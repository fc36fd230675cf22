package org.onsager.app.fit;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.algorithms.additive.AdditiveEstimator;
import org.onsager.algorithms.additive.AdditiveOptions;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.OptionRules;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** Fits curves, shrunken levels and pairs. */
final class AdditiveMethod extends OptimumMethod {
  private static final Spec USUAL_TUNER = Spec.of("auto");

  /**
   * A distributed table of so many rows and cells is fitted on the driver, which is quicker than a
   * job for each step.
   */
  private static final int GATHERED_ROWS = 100_000;

  private static final int GATHERED_CELLS = 1 << 22;

  private final Spec tuner;

  AdditiveMethod(FitRequest request, Wiring wiring) {
    super(request, wiring.context());
    this.tuner = request.find(Options.TUNE).map(Tuner::spec).orElse(USUAL_TUNER);
    if (!List.of(USUAL_TUNER, Choice.Additive.METHOD).contains(tuner)) {
      throw new InvalidInputException(
          FitKind.conflict(Options.spec(Options.TUNE, tuner.toString()), Options.ADDITIVE));
    }
    if (request.source() instanceof Source.Distributed) {
      // One fold of independent rows is held out, and its errors are summed.
      Stream.<Object>concat(
              Stream.of(Options.FOLDS, Options.FOLD_COLUMN).filter(request::has),
              request
                  .find(Options.METRIC)
                  .filter(Metric.AUC::equals)
                  .map(metric -> Options.spec(Options.METRIC, "auc"))
                  .stream())
          .findFirst()
          .ifPresent(
              setting -> {
                throw FitKind.DISTRIBUTED.refusal(
                    Message.format("%s with %s", setting, Options.ADDITIVE), Message.of());
              });
    }
  }

  @Override
  public boolean holdsOut() {
    return true;
  }

  @Override
  public boolean heedsFoundFolds() {
    return tuner.equals(USUAL_TUNER);
  }

  @Override
  public Fitted fit(Task task, Consumer<Message> notices) {
    if (!task.criterion().isSmooth()) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs a smooth loss, and '%s' has a kink.",
                  Options.ADDITIVE, task.criterion().spec())
              .mend(
                  "Use one such as %s.",
                  Options.spec(
                      Options.LOSS,
                      task.criterion().classifies() ? "logistic" : "huber:delta=auto")));
    }

    Layout.Named layout = (Layout.Named) task.rows().layout();
    long size =
        task.rows() instanceof DistributedRows.Elsewhere rows
            ? rows.count().orElseThrow()
            : Math.round(Vectors.sum(task.data().samples().presentCounts()));
    // So few rows cannot tell each input's variance, and the lasso is then far better.
    if (layout.features().size() > size) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs at least as many rows as inputs, and there are %s inputs.",
                  Options.ADDITIVE, layout.features().size())
              .mend("Leave it out, and the lasso selects among them."));
    }
    AdditiveEstimator estimator =
        new AdditiveEstimator(
            task.criterion(),
            options(layout),
            task.metric(),
            request.control().seed(),
            request.get(Options.SHARE_DONE),
            context.algebra());
    AdditiveEstimator.Result result =
        task.rows() instanceof DistributedRows.Elsewhere rows
            ? estimator.fit(
                layout,
                rows.shards().get(),
                Math.min(GATHERED_ROWS, GATHERED_CELLS / layout.names().size()))
            : estimator.fit(layout, task.data().samples(), folds(task));
    return new Fitted(
        new Choice.Additive(result.solution(), result.risk(), result.folds()),
        List.copyOf(result.solution().models()),
        size,
        new double[0],
        new double[0],
        List.of(),
        told ->
            Findings.NONE.withErrors(
                result.heldOut(),
                Optional.of(
                    Forecasts.none(
                        size, result.risk(), "an additive model grows finer with more rows"))));
  }

  /** Empty if the rows are independent and no folds were asked for. */
  private Optional<Resampling> folds(Task task) {
    int count = request.find(Options.FOLDS).orElse(AdditiveEstimator.FOLDS);
    return task.groups()
        .map(groups -> groups.folds(task.data().samples(), count, request.control().seed()))
        .or(
            () ->
                Optional.<Resampling>of(new Resampling.Folds(count))
                    .filter(unused -> request.has(Options.FOLDS) || !heedsFoundFolds()));
  }

  private AdditiveOptions options(Layout.Named layout) {
    Map<String, Integer> monotone = new HashMap<>();
    for (String item : request.get(Options.MONOTONE)) {
      Map.Entry<String, Integer> direction = OptionRules.direction(item);
      if (monotone.put(number(direction.getKey(), layout, Options.MONOTONE), direction.getValue())
          != null) {
        throw InvalidInputException.of(
            "%s names '%s' twice. Give it one direction.", Options.MONOTONE, direction.getKey());
      }
    }
    return new AdditiveOptions(
        request.find(Options.PAIRS).orElse(Integer.MAX_VALUE),
        monotone,
        request.get(Options.LINEAR).stream()
            .map(name -> number(name, layout, Options.LINEAR))
            .collect(Collectors.toSet()),
        request.has(Options.STEPS));
  }

  /** The input of numbers that a setting names. */
  private static String number(String name, Layout.Named layout, Message.Setting setting) {
    Map<String, Feature> features = new LinkedHashMap<>();
    layout.features().forEach(feature -> features.put(feature.name(), feature));
    String known = ColumnSettings.match(name, features.keySet(), setting);
    if (features.get(known) instanceof Feature.Category) {
      throw InvalidInputException.of(
          "In %s: '%s' is a category, whose levels have no order. Give it as numbers, or leave it"
              + " out.",
          setting, known);
    }
    return known;
  }
}
