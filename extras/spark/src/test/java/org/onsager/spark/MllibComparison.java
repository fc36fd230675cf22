package org.onsager.spark;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.onsager.core.linear.Vectors;

/**
 * A benchmark, not a test: the tuned lasso beside MLlib's, on one cached DataFrame. Arguments:
 * rows, columns, folds, and how many values of λ MLlib tries, spread over the range of Onsager's
 * hundred.
 */
public final class MllibComparison {
  private static final int PARTITIONS = 4;

  private MllibComparison() {}

  public static void main(String[] arguments) {
    int[] sizes = Arrays.stream(arguments).mapToInt(Integer::parseInt).toArray();
    SparkSession spark = SparkSession.builder().config("spark.log.level", "ERROR").getOrCreate();
    Dataset<Row> training = draw(spark, sizes[0], sizes[1], 1);
    Dataset<Row> test = draw(spark, 50_000, sizes[1], 2);
    OnsagerEstimator ours = new OnsagerEstimator().setNumFolds(sizes[2]);
    System.out.println("| Program | Values of λ | Seconds | Test error |\n|---|---|---|---|");
    FitSummary summary =
        timed("Onsager, first fit", 100, () -> ours.fit(training), test).summary().orElseThrow();
    timed("Onsager, second fit", 100, () -> ours.fit(training), test);

    double top = summary.tuning().orElseThrow().path().get(0).lambda();
    LinearRegression lasso = new LinearRegression().setElasticNetParam(1);
    lasso.copy(new org.apache.spark.ml.param.ParamMap()).setRegParam(top / 100).fit(training);
    CrossValidator theirs =
        new CrossValidator()
            .setEstimator(lasso)
            .setEvaluator(new RegressionEvaluator())
            .setNumFolds(sizes[2])
            .setParallelism(2)
            .setEstimatorParamMaps(
                new ParamGridBuilder()
                    .addGrid(
                        lasso.regParam(),
                        Vectors.of(sizes[3], k -> top * Math.pow(1e-3, k / (sizes[3] - 1.0))))
                    .build());
    timed("MLlib, after one fit to warm up", sizes[3], () -> theirs.fit(training), test);
    System.out.println("\nOnsager: " + summary.passes() + " pass, " + summary.bytes() + " bytes.");
    spark.stop();
  }

  private static <T extends Transformer> T timed(
      String name, int lambdas, Supplier<T> fit, Dataset<Row> test) {
    long start = System.nanoTime();
    T model = fit.get();
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.1f | %.5f |%n",
        name,
        lambdas,
        seconds,
        new RegressionEvaluator().setMetricName("mse").evaluate(model.transform(test)));
    return model;
  }

  private static Dataset<Row> draw(SparkSession spark, int rows, int columns, long seed) {
    Dataset<Row> frame =
        spark
            .createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                    .parallelize(IntStream.range(0, PARTITIONS).boxed().toList(), PARTITIONS)
                    .flatMap(
                        part -> {
                          SplittableRandom random = new SplittableRandom(seed * PARTITIONS + part);
                          return Stream.generate(() -> row(columns, random))
                              .limit(rows / PARTITIONS)
                              .iterator();
                        }),
                new StructType().add("features", SQLDataTypes.VectorType()).add("label", "double"))
            .cache();
    frame.count();
    return frame;
  }

  /** Neighbouring columns are correlated at 0.5, and every tenth matters. */
  private static Row row(int columns, SplittableRandom random) {
    double[] values = Vectors.gaussian(columns, random);
    double label = random.nextGaussian() / 3;
    for (int j = 1; j < columns; j++) {
      values[j] = 0.5 * values[j - 1] + Math.sqrt(0.75) * values[j];
      label += j % 10 == 1 ? values[j] * Math.cos(j) / Math.sqrt(columns / 20.0) : 0;
    }
    return RowFactory.create(new DenseVector(values), label);
  }
}
