package org.onsager.app.experiment;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.DataCurve;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.core.Message;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Context;

/** A filter on a user's data file, judged on held-out rows or on a test file. */
final class DataSeries {
  private static final Key<Integer> CENTERS = Key.count("centers");
  private static final Key<Boolean> STANDARDIZE = Key.flag("standardize");
  private static final Key<Boolean> INTERCEPT = Key.flag("intercept");
  private static final Key<Metric> METRIC = Key.choice("metric", Metric.values());

  private final Context context;
  private final DataKeys data;
  private final FilterKeys filter;
  private final Key<Kernel> kernel;
  private final Key<Loss> loss;

  /** The function finds a file that the experiment names. */
  DataSeries(Context context, Function<String, Path> files, Message.Style style) {
    this.context = context;
    this.data = new DataKeys(files, style);
    this.filter = new FilterKeys(context);
    this.kernel = Key.plugin(Kernel.KIND, context);
    this.loss = Key.plugin(Loss.KIND, context);
  }

  SeriesKind kind() {
    Stream<Key<?>> own =
        Stream.of(kernel, CENTERS, loss, METRIC, STANDARDIZE, INTERCEPT, FilterKeys.STEP);
    return SeriesKind.of(
        filter.with(Stream.concat(own, DataKeys.ALL.stream()).toList()), this::curve);
  }

  private Curve curve(Settings settings) {
    Checkpoints stages = filter.stages(settings);
    Loss chosen = settings.get(loss).orElseGet(() -> context.create(Loss.KIND, "squared"));
    Metric metric = settings.get(METRIC).orElse(chosen.metric());
    Criterion.of(chosen).require(metric);
    DataCurve.Split split = data.split(settings, chosen);

    Map<String, String> fixed = new LinkedHashMap<>(Map.of("filter", stages.filter().toString()));
    fixed.put("loss", chosen.spec().toString());
    fixed.put("metric", metric.toString());
    settings.get(kernel).ifPresent(given -> fixed.put("kernel", given.spec().toString()));
    Stream.<Key<?>>of(CENTERS, STANDARDIZE, INTERCEPT)
        .forEach(
            key -> settings.get(key).ifPresent(value -> fixed.put(key.name(), value.toString())));
    fixed.putAll(DataKeys.describe(settings));

    FilterOptions options =
        FilterOptions.DEFAULT
            .withMetric(metric)
            .withStandardization(settings.get(STANDARDIZE).orElse(true))
            .withIntercept(settings.get(INTERCEPT).orElse(true))
            .withSeed(settings.get(Key.SEED).orElse(0L))
            .watching(split.test());
    options = settings.get(kernel).map(options::withKernel).orElse(options);
    options = settings.get(CENTERS).map(options::withCenters).orElse(options);
    if (stages.iterative() && settings.isOn(FilterKeys.STEP)) {
      options = options.withSupremumStep();
      fixed.put("step", "sup");
    }
    FilterEstimator estimator =
        new FilterEstimator(filter.filter(settings), chosen, options, context.algebra());
    return DataCurve.of(estimator, split, stages, fixed);
  }
}
