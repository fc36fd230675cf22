package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An estimator that each release saved, and the model that it fitted to {@link #frame}. */
final class ReleasedStageTest {
  private static final String STAGES =
      Cluster.ROOT.resolve("extras/spark/src/test/resources/release-").toString();

  /** What both releases predicted for rows 17 to 21. */
  private static final double[] CHANCES = {
    0.27432514389989393,
    0.025328254031878352,
    0.8806392037284083,
    0.8837804858086229,
    0.993540982832191
  };

  private final Dataset<Row> frame =
      new VectorAssembler()
          .setInputCols(new String[] {"mean_radius", "mean_texture", "mean_perimeter"})
          .setOutputCol("x")
          .transform(
              Cluster.SPARK
                  .read()
                  .option("header", true)
                  .option("inferSchema", true)
                  .csv(Cluster.ROOT.resolve("examples/data/wdbc.csv").toString())
                  .withColumn("w", functions.expr("1 + mean_smoothness"))
                  .withColumn("o", functions.col("mean_compactness"))
                  .withColumn("fold", functions.expr("cast(mean_area as int) % 3")));

  @ParameterizedTest
  @ValueSource(strings = {"0.1", "0.2"})
  void theModelPredictsWhatItDid(String release) {
    OnsagerModel stage = OnsagerModel.load(STAGES + release + "/model");
    assertThat(stage.uid()).isEqualTo("onsager_sample");
    assertThat(stage.model().intercept()).isEqualTo(13.459335627489267);
    assertPredictions(stage, 1e-12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1", "0.2"})
  void theEstimatorKeepsItsParametersAndFitsTheSameModel(String release) {
    OnsagerEstimator stage = OnsagerEstimator.load(STAGES + release + "/estimator");
    Map.<String, Object>ofEntries(
            Map.entry("loss", "logistic"),
            Map.entry("penalty", "elastic-net:l1-ratio=0.25"),
            Map.entry("lambdas", new double[] {0.1, 0.03, 0.01}),
            Map.entry("unpenalized", new String[] {"mean_texture"}),
            Map.entry("labelCol", "benign"),
            Map.entry("weightCol", "w"),
            Map.entry("offsetCol", "o"),
            Map.entry("foldCol", "fold"),
            Map.entry("numFolds", 3),
            Map.entry("select", "1se"),
            Map.entry("metric", "loss"),
            Map.entry("maxIter", 500),
            Map.entry("tol", 1e-9),
            Map.entry("seed", 7L),
            Map.entry("fitIntercept", true),
            Map.entry("standardization", true))
        .forEach((name, value) -> assertThat(parameter(stage, name)).as(name).isEqualTo(value));
    OnsagerModel fitted = stage.fit(frame);
    assertThat(fitted.model().provenance().settings().lambda()).isEqualTo(0.03);
    assertPredictions(fitted, 1e-7);
  }

  private static Object parameter(Params stage, String name) {
    return stage.getOrDefault(stage.getParam(name));
  }

  private void assertPredictions(OnsagerModel stage, double tolerance) {
    List<Row> rows = stage.transform(frame).select("class", "chance", "raw").collectAsList();
    for (int k = 0; k < CHANCES.length; k++) {
      Row row = rows.get(17 + k);
      double chance = CHANCES[k];
      assertThat(row.getDouble(0)).isEqualTo(Math.rint(chance));
      assertThat(row.<Vector>getAs(1).apply(1)).isCloseTo(chance, within(tolerance));
      assertThat(row.<Vector>getAs(2).apply(1))
          .isCloseTo(Math.log(chance / (1 - chance)), within(tolerance));
    }
  }
}
