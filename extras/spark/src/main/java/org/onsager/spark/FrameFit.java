package org.onsager.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.result.Select;
import org.onsager.app.sweep.Grid;
import org.onsager.core.Names;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Control;

/** Turns an {@link OnsagerEstimator}'s parameters into the request of an ordinary fit. */
final class FrameFit {
  private final OnsagerEstimator stage;
  private final Plugins plugins;
  private final Onsager onsager;
  private final Loss loss;
  private final Regularizer penalty;
  private final Select select;
  private final Metric metric;
  private final int folds;

  FrameFit(OnsagerEstimator stage) {
    this.stage = stage;
    this.plugins = Frames.plugins(stage);
    this.onsager = Onsager.create(new OnsagerModule().withPlugins(plugins));
    Context context = new Context(onsager.catalogue(), onsager.algebra());
    this.loss = context.create(Loss.KIND, stage.getOrDefault(stage.loss()));
    this.penalty = context.create(Regularizer.KIND, stage.getOrDefault(stage.penalty()));
    this.select = Names.choice("selection", stage.getOrDefault(stage.select()), Select.values());
    this.metric =
        text(stage.metric())
            .map(name -> Names.choice("metric", name, Metric.values()))
            .orElse(loss.metric());
    this.folds = ClusterTable.checkedFolds((int) stage.getOrDefault(stage.numFolds()));
  }

  private Optional<String> text(Param<String> param) {
    return Optional.of(stage.getOrDefault(param)).filter(name -> !name.isEmpty());
  }

  StructType outputs(StructType schema) {
    if (!Frames.features(schema, stage).isEmpty()) {
      Frames.type(schema, stage.getOrDefault(stage.labelCol()));
      Stream.of(stage.labelCol(), stage.weightCol(), stage.offsetCol(), stage.foldCol())
          .forEach(role -> Frames.requireNumbers(schema, stage.getOrDefault(role)));
    }
    return Frames.withOutputs(schema, stage, loss);
  }

  OnsagerModel run(Dataset<?> frame) {
    outputs(frame.schema());
    String features = Frames.features(frame.schema(), stage);
    return features.isEmpty()
        ? run(
            new PartTable(
                () -> new FrameParts(Frames.NAME, frame.toDF(), FrameCells.of(frame.schema()), 0),
                plugins))
        : run(new FrameTable(frame, features, plugins));
  }

  private OnsagerModel run(ClusterTable table) {
    try (table) {
      FitResult result =
          describe(onsager.fit((DistributedTable) table), table instanceof PartTable).run();
      return new OnsagerModel(stage.uid(), result, table.summary());
    }
  }

  private Fitting describe(Fitting fitting, boolean cells) {
    Map<String, List<String>> words = Frames.reading(stage, cells);
    words.putAll(
        Frames.words(
            stage,
            stage.ignore(),
            stage.categorical(),
            stage.numeric(),
            stage.expand(),
            stage.positive(),
            stage.monotone(),
            stage.linear()));
    words.forEach((key, items) -> fitting.set(key, items.toArray(String[]::new)));
    fitting
        .target(stage.getOrDefault(stage.labelCol()))
        .loss(loss)
        .metric(metric)
        .unpenalized(stage.getOrDefault(stage.unpenalized()))
        .intercept((boolean) stage.getOrDefault(stage.fitIntercept()))
        .standardize((boolean) stage.getOrDefault(stage.standardization()))
        .steps((boolean) stage.getOrDefault(stage.steps()));
    text(stage.weightCol()).ifPresent(fitting::weights);
    text(stage.offsetCol()).ifPresent(fitting::offset);
    text(stage.exposureCol()).ifPresent(fitting::exposure);
    Optional.of((int) stage.getOrDefault(stage.pairs()))
        .filter(most -> most != -1)
        .ifPresent(fitting::pairs);
    double[] lambdas = Arrays.stream(stage.getOrDefault(stage.lambdas())).distinct().toArray();
    if (lambdas.length > 0) {
      fitting.lambda(Grid.of(lambdas));
    }
    long seed = (long) stage.getOrDefault(stage.seed());
    if ((boolean) stage.getOrDefault(stage.additive())) {
      // Their defaults are a linear model's, so only those that were set are passed on and refused.
      Map.of(
              "penalty", stage.penalty(),
              "select", stage.select(),
              "folds", stage.numFolds(),
              "tolerance", stage.tol(),
              "max-iterations", stage.maxIter())
          .forEach(
              (key, param) -> {
                if (stage.isSet(param)) {
                  fitting.set(key, "" + stage.getOrDefault(param));
                }
              });
      text(stage.foldCol()).ifPresent(fitting::foldColumn);
      return fitting.additive(true).seed(seed);
    }
    fitting
        .penalty(penalty)
        .control(
            Control.DEFAULT
                .withTolerance((double) stage.getOrDefault(stage.tol()))
                .withMaxIterations((int) stage.getOrDefault(stage.maxIter()))
                .withSeed(seed));
    // These parameters always have values, which count only where there is a λ to choose.
    if (lambdas.length > 1 || (lambdas.length == 0 && !penalty.vanishesAt(1))) {
      fitting.folds(folds).select(select);
      text(stage.foldCol()).ifPresent(fitting::foldColumn);
    } else if (cells) {
      fitting.ignore(
          Stream.concat(
                  Arrays.stream(stage.getOrDefault(stage.ignore())), text(stage.foldCol()).stream())
              .toArray(String[]::new));
    }
    return fitting;
  }
}
