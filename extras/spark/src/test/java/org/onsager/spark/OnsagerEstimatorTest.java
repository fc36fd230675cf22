package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.tune.KFold;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.PredictedRow;
import org.onsager.app.Prediction;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;

/** Fits on executors against fits to the same rows on one machine. */
final class OnsagerEstimatorTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.best(2));
  private static final int FOLDS = 3;

  @TempDir Path folder;

  private static Samples samples(String loss, int rows, int columns, double filled) {
    SplittableRandom random = new SplittableRandom(7);
    double[][] values = new double[columns][];
    Arrays.setAll(
        values,
        j ->
            Vectors.of(
                rows, i -> random.nextDouble() < filled ? (j + 1) * random.nextGaussian() + j : 0));
    double[] labels =
        Vectors.of(rows, i -> values[0][i] - 0.3 * values[1][i] + random.nextGaussian());
    return new Samples(
        DenseMatrix.wrapColumns(rows, values),
        Vectors.of(
            rows,
            i ->
                loss.equals("logistic")
                    ? Math.signum(labels[i])
                    : loss.equals("poisson") ? Math.rint(Math.abs(labels[i])) : labels[i]),
        Vectors.of(rows, i -> i == 5 ? 0 : random.nextDouble(0.5, 2)),
        random.doubles(rows, -0.2, 0.2).toArray());
  }

  private static Dataset<Row> frame(Samples samples, String loss, int partitions) {
    Matrix features = samples.features();
    List<Row> rows =
        IntStream.range(0, samples.rows())
            .mapToObj(
                i ->
                    RowFactory.create(
                        new org.apache.spark.ml.linalg.DenseVector(
                                Vectors.of(features.columns(), j -> features.entries(j).value(i)))
                            .compressed(),
                        loss.equals("logistic")
                            ? (samples.labels()[i] + 1) / 2
                            : samples.labels()[i],
                        samples.weights()[i],
                        samples.offsets()[i],
                        i % FOLDS))
            .toList();
    StructType schema =
        new StructType()
            .add("features", SQLDataTypes.VectorType())
            .add("label", "double")
            .add("w", "double")
            .add("o", "double")
            .add("fold", "int");
    return Cluster.SPARK.createDataFrame(
        org.apache.spark.api.java.JavaSparkContext.fromSparkContext(Cluster.SPARK.sparkContext())
            .parallelize(rows, partitions),
        schema);
  }

  private static OnsagerEstimator distributed(String loss, String penalty) {
    return new OnsagerEstimator()
        .setLoss(loss)
        .setPenalty(penalty)
        .setWeightCol("w")
        .setOffsetCol("o")
        .setFoldCol("fold")
        .setNumFolds(FOLDS);
  }

  private static Estimator local(String loss, String penalty) {
    return new Estimator(
            CONTEXT.create(Loss.KIND, loss),
            CONTEXT.create(Regularizer.KIND, penalty),
            CONTEXT.create(Solver.KIND, "auto"),
            CONTEXT.algebra())
        .withControl(Control.DEFAULT.withTolerance(1e-12));
  }

  private static TunedFit tuneLocally(
      String loss, String penalty, Samples samples, double... lambdas) {
    return local(loss, penalty)
        .tune(
            samples,
            new KFold(),
            TuningOptions.DEFAULT
                .withLambdas(lambdas)
                .withFolds(
                    new Resampling.Groups(
                        IntStream.range(0, samples.rows()).map(i -> i % FOLDS).toArray())));
  }

  private static void assertSame(Fit expected, OnsagerModel fitted) {
    Model model = fitted.model();
    assertArrayEquals(
        expected.model().coefficients(),
        model.coefficients().values().stream().mapToDouble(value -> value).toArray(),
        1e-8);
    assertThat(model.intercept()).isCloseTo(expected.model().intercept(), within(1e-8));
    assertThat(model.provenance().settings().lambda())
        .isCloseTo(expected.lambda(), within(1e-8 * expected.lambda()));
  }

  private static void assertSame(TunedFit expected, OnsagerModel fitted) {
    assertSame(expected.fit(), fitted);
    assertThat(fitted.summary().orElseThrow().tuning().orElseThrow().risk().value())
        .isCloseTo(expected.risk().value(), within(1e-8));
  }

  /** The last is so wide, and in so many parts, that the sums are merged on the executors. */
  @ParameterizedTest
  @CsvSource({"9000, 12, 1, 2", "900, 30, 0.05, 3", "1500, 500, 1, 24"})
  void theTunedLassoTakesOnePass(int rows, int columns, double filled, int partitions) {
    Samples samples = samples("squared", rows, columns, filled);
    OnsagerModel fitted =
        distributed("squared", "lasso").fit(frame(samples, "squared", partitions));
    assertSame(tuneLocally("squared", "lasso", samples), fitted);
    assertThat(fitted.summary().orElseThrow().passes()).isOne();
    assertThat(fitted.model().provenance().data().rows()).isEqualTo(rows - 1);
  }

  @ParameterizedTest
  @CsvSource({"logistic, lasso", "poisson, ridge", "huber, elastic-net"})
  void smoothLossesAtOneLambda(String loss, String penalty) {
    Samples samples = samples(loss, 600, 8, 1);
    assertSame(
        local(loss, penalty).fit(samples, 0.01),
        distributed(loss, penalty).setLambdas(0.01).fit(frame(samples, loss, 2)));
  }

  @ParameterizedTest
  @CsvSource({"squared, 30", "logistic, 3"})
  void anExecutorKilledMidwayChangesNothing(String loss, int partitions) {
    Samples samples = samples(loss, 900, 6, 1);
    Dataset<Row> frame = frame(samples, loss, partitions);
    AtomicInteger ended = new AtomicInteger();
    CompletableFuture<Long> killed = new CompletableFuture<>();
    SparkListener saboteur =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            if (ended.incrementAndGet() == 8) {
              Cluster.killAnExecutor();
              killed.complete(1L);
            }
          }
        };
    Cluster.SPARK.sparkContext().addSparkListener(saboteur);
    try {
      OnsagerModel fitted = distributed(loss, "lasso").setLambdas(0.1, 0.02, 0.005).fit(frame);
      assertThat(killed).isCompleted();
      assertSame(tuneLocally(loss, "lasso", samples, 0.1, 0.02, 0.005), fitted);
    } finally {
      Cluster.SPARK.sparkContext().removeSparkListener(saboteur);
    }
  }

  @Test
  void aSavedPipelineAndTheModelFilePredictAlike() throws IOException {
    Path data = Cluster.ROOT.resolve("examples/data/wdbc.csv");
    Dataset<Row> table =
        Cluster.SPARK
            .read()
            .option("header", true)
            .option("inferSchema", true)
            .csv(data.toString());
    OnsagerEstimator estimator =
        new OnsagerEstimator()
            .setLabelCol("benign")
            .setLoss("exponential")
            .setPlugins(Cluster.examplePlugin(folder).toString())
            .setLambdas(0.02);
    estimator.save(folder.resolve("estimator").toString());
    PipelineModel pipeline =
        new Pipeline()
            .setStages(
                new PipelineStage[] {
                  new VectorAssembler()
                      .setInputCols(Arrays.copyOf(table.columns(), 30))
                      .setOutputCol("features"),
                  OnsagerEstimator.load(folder.resolve("estimator").toString())
                })
            .fit(table);
    pipeline.save(folder.resolve("pipeline").toString());
    List<Row> rows =
        PipelineModel.load(folder.resolve("pipeline").toString())
            .transform(table)
            .select("prediction", "probability")
            .collectAsList();

    ((OnsagerModel) pipeline.stages()[1]).model().save(folder.resolve("model.json"));
    Onsager plain =
        Onsager.create(
            new OnsagerModule().withPlugins(Plugins.load(folder.resolve("example.jar"))));
    List<PredictedRow> expected = plain.load(folder.resolve("model.json")).predict(data);
    assertThat(rows).hasSize(569);
    for (int i = 0; i < rows.size(); i++) {
      Prediction prediction = expected.get(i).prediction().orElseThrow();
      assertThat(rows.get(i).getDouble(0))
          .isEqualTo(Double.parseDouble(prediction.label().orElseThrow()));
      assertThat(rows.get(i).<Vector>getAs(1).apply(1))
          .isCloseTo(prediction.probability().orElseThrow(), within(1e-12));
    }
  }

  @Test
  void dealtFoldsFollowTheSeed() {
    Dataset<Row> frame = frame(samples("squared", 400, 5, 1), "squared", 2);
    java.util.function.LongToDoubleFunction risk =
        seed ->
            new OnsagerEstimator()
                .setSeed(seed)
                .fit(frame)
                .summary()
                .orElseThrow()
                .tuning()
                .orElseThrow()
                .risk()
                .value();
    assertThat(risk.applyAsDouble(1))
        .isEqualTo(risk.applyAsDouble(1))
        .isNotEqualTo(risk.applyAsDouble(2))
        .isBetween(0.8, 1.3);
  }

  @Test
  void badRowsAreRefusedByTheirColumn() {
    Dataset<Row> frame = frame(samples("squared", 50, 3, 1), "squared", 2);
    Map.of(
            "a class must be 0 or 1", (Runnable) () -> distributed("logistic", "lasso").fit(frame),
            "'w' has the value -1",
                () -> distributed("squared", "lasso").fit(frame.withColumn("w", functions.lit(-1))),
            "'label' has a value that is missing",
                () ->
                    distributed("squared", "lasso")
                        .fit(
                            frame.withColumn("label", functions.expr("if(fold = 1, null, label)"))),
            "from 0 to 1", () -> distributed("squared", "lasso").setNumFolds(2).fit(frame),
            "no row", () -> distributed("squared", "lasso").fit(frame.limit(0)),
            "smooth loss", () -> distributed("absolute", "lasso").fit(frame),
            "'label'", () -> distributed("squared", "lasso").setLabelCol("lable").fit(frame))
        .forEach(
            (cause, fit) ->
                assertThatThrownBy(fit::run)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(cause));
  }
}
