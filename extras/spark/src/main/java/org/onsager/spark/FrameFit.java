package org.onsager.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.ShardEstimator;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.app.ExternalFit;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.Provenance;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.result.Select;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solver;

/** One fit to a DataFrame, as an {@link OnsagerEstimator}'s parameters ask for it. */
final class FrameFit {
  /** Every task holds a block of rows, and sums, for each fold. */
  private static final int MAX_FOLDS = 100;

  private static final Spec SOLVER = Spec.of("newton");

  private final OnsagerEstimator stage;
  private final Plugins plugins;
  private final Onsager onsager;
  private final Context context;
  private final Loss loss;
  private final Regularizer penalty;
  private final Control control;
  private final Select select;
  private final List<String> unpenalized;
  private final TuningOptions options;

  /** The names of the features, label, weight, offset and fold columns. */
  private final List<String> roles;

  FrameFit(OnsagerEstimator stage) {
    this.stage = stage;
    this.plugins = Frames.plugins(stage);
    this.onsager = Onsager.create(new OnsagerModule().withPlugins(plugins));
    this.context = new Context(onsager.catalogue(), onsager.algebra());
    this.loss = context.create(Loss.KIND, stage.getOrDefault(stage.loss()));
    this.penalty = context.create(Regularizer.KIND, stage.getOrDefault(stage.penalty()));
    this.control =
        Control.DEFAULT
            .withTolerance((double) stage.getOrDefault(stage.tol()))
            .withMaxIterations((int) stage.getOrDefault(stage.maxIter()))
            .withSeed((long) stage.getOrDefault(stage.seed()));
    this.select = choice("selection", stage.getOrDefault(stage.select()), Select.values());
    this.unpenalized = List.of(stage.getOrDefault(stage.unpenalized()));
    this.roles =
        Stream.of(
                stage.featuresCol(),
                stage.labelCol(),
                stage.weightCol(),
                stage.offsetCol(),
                stage.foldCol())
            .map(stage::getOrDefault)
            .toList();
    double[] lambdas = stage.getOrDefault(stage.lambdas());
    if (penalty.vanishesAt(1) && lambdas.length > 1) {
      throw new InvalidInputException(
          "The penalty '" + penalty.spec() + "' has no lambda to choose.");
    }
    String metric = stage.getOrDefault(stage.metric());
    this.options =
        TuningOptions.DEFAULT
            .withLambdas(lambdas.length == 0 && penalty.vanishesAt(1) ? new double[] {0} : lambdas)
            .withMetric(
                metric.isEmpty() ? loss.metric() : choice("metric", metric, Metric.values()))
            .withOneStandardError(select == Select.ONE_STANDARD_ERROR);
    if (folds() < 2 || folds() > MAX_FOLDS) {
      throw new InvalidInputException(
          "The number of folds must be from 2 to " + MAX_FOLDS + ", not " + folds() + ".");
    }
  }

  private static <T> T choice(String what, String word, T[] values) {
    return Arrays.stream(values)
        .filter(value -> String.valueOf(value).equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    Names.unknown(
                        what, word, Arrays.stream(values).map(String::valueOf).toList())));
  }

  private int folds() {
    return (int) stage.getOrDefault(stage.numFolds());
  }

  private boolean isTuned() {
    return options.lambdas().size() != 1;
  }

  private Optional<String> named(int role) {
    return Optional.of(roles.get(role)).filter(name -> !name.isEmpty());
  }

  StructType outputs(StructType schema) {
    Frames.type(schema, roles.get(RowReader.LABEL));
    roles.stream().skip(1).forEach(name -> Frames.requireNumbers(schema, name));
    return Frames.withOutputs(schema, stage, loss);
  }

  OnsagerModel run(Dataset<?> frame) {
    outputs(frame.schema());
    List<String> names = Frames.featureNames(frame, roles.get(0));
    Estimator estimator = estimator(names);
    try (FrameShards shards = shards(frame, names)) {
      ShardEstimator surveyed = estimator.survey(shards);
      Optional<TunedFit> tuned =
          Optional.of(surveyed).filter(unused -> isTuned()).map(rows -> rows.tune(options));
      Fit fit = tuned.map(TunedFit::fit).orElseGet(() -> surveyed.fit(options.lambdas().get(0)));
      Model model =
          onsager.adopt(
              new ExternalFit(
                  loss,
                  fit.model(),
                  names,
                  surveyed.means(),
                  roles.get(RowReader.LABEL),
                  named(RowReader.OFFSET),
                  loss.labels() == LabelDomain.BINARY ? List.of("0", "1") : List.of(),
                  provenance(surveyed.rows(), fit, tuned)));
      return new OnsagerModel(
          stage.uid(), model, new FitSummary(fit, tuned, shards.passes(), shards.bytes()));
    } catch (InvalidColumnException e) {
      throw new InvalidInputException(
          "The feature '" + names.get(e.column()) + "' " + e.fault(), e);
    }
  }

  private Estimator estimator(List<String> names) {
    for (String name : unpenalized) {
      if (!names.contains(name)) {
        throw new InvalidInputException(Names.unknown("feature", name, names));
      }
    }
    return new Estimator(loss, penalty, context.create(Solver.KIND, SOLVER), onsager.algebra())
        .withIntercept((boolean) stage.getOrDefault(stage.fitIntercept()))
        .withStandardization((boolean) stage.getOrDefault(stage.standardization()))
        .withPenaltyFactors(
            names.stream().mapToDouble(name -> unpenalized.contains(name) ? 0 : 1).toArray())
        .withControl(control);
  }

  private FrameShards shards(Dataset<?> frame, List<String> names) {
    Dataset<Row> columns =
        frame.select(
            Frames.column(roles.get(0)),
            Frames.numbers(roles.get(RowReader.LABEL), 0),
            Frames.numbers(roles.get(RowReader.WEIGHT), 1),
            Frames.numbers(roles.get(RowReader.OFFSET), 0),
            Frames.numbers(roles.get(RowReader.FOLD), 0));
    return new FrameShards(
        columns,
        new RowReader(names, roles, loss.labels(), isTuned() ? folds() : 1),
        isTuned() && named(RowReader.FOLD).isPresent()
            ? OptionalLong.empty()
            : OptionalLong.of(control.seed()),
        !loss.curvature().isConstant(),
        Shipment.of(plugins, frame.sparkSession()));
  }

  private Provenance provenance(long rows, Fit fit, Optional<TunedFit> tuned) {
    Optional<Provenance.Tuning> tuning =
        tuned.map(
            result -> {
              Spec method = result.assessment().method().spec();
              return new Provenance.Tuning(
                  method,
                  method,
                  result.risk().metric(),
                  select,
                  result.path().size(),
                  List.of(penalty.spec()),
                  result.folds(),
                  named(RowReader.FOLD));
            });
    return new Provenance(
        Onsager.version(),
        new Provenance.Data(Optional.empty(), Optional.empty(), rows, named(RowReader.WEIGHT)),
        new Provenance.Penalized(
            penalty.spec(),
            fit.lambda(),
            tuning,
            SOLVER,
            (boolean) stage.getOrDefault(stage.standardization()),
            (boolean) stage.getOrDefault(stage.fitIntercept()),
            unpenalized,
            control.tolerance(),
            control.maxIterations(),
            control.seed()));
  }
}
