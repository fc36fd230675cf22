package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.data.Unseen;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;

/** A file fitted on the cluster, beside the same request on one machine. */
final class TableFileTest {
  private static final Onsager ONSAGER = Onsager.create();

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "table", ".csv"), text);
  }

  private static FitResult onSpark(Path file, UnaryOperator<Fitting> settings) {
    return TableFile.fit(
            () -> Cluster.SPARK,
            file.toString(),
            Plugins.load(),
            table -> settings.apply(ONSAGER.fit(table)).run())
        .result();
  }

  @Test
  void theSameRequestGivesTheSameResult() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    StringBuilder text = new StringBuilder("a,note,b,y\n");
    for (int i = 0; i < 60; i++) {
      double a = random.nextGaussian();
      text.append(a + (i % 7 == 0 ? ",\"two\n1,2,lines\"," : ",plain,") + random.nextGaussian());
      text.append(a + random.nextGaussian() > 0 ? ",yes\n" : ",no\n");
    }
    Path file = file(text.toString());
    UnaryOperator<Fitting> settings =
        fitting -> fitting.target("y").positive("no").ignore("note").lambda(0.01);
    FitResult local = settings.apply(ONSAGER.fit(file)).run();
    FitResult distributed = onSpark(file, settings);
    assertThat(distributed.model().describe())
        .isEqualTo(local.model().describe())
        .containsEntry("Loss", "logistic");
    assertThat(distributed.notices()).isEqualTo(local.notices());
    assertThat(distributed.objective()).isCloseTo(local.objective(), within(1e-12));
    assertThat(distributed.model().coefficients().get("a"))
        .isCloseTo(local.model().coefficients().get("a"), within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "answer, logistic, 0.01",
    "answer, probit, 0",
    "amount, gamma, 0.01",
    "count, tweedie, 0.01",
    "count, negative-binomial:size=2, 0.01",
    "share, binomial, 0"
  })
  void categoriesLabelsAndLikelihoodsAreThoseOfOneMachine(String target, String loss, double lambda)
      throws IOException {
    SplittableRandom random = new SplittableRandom(5);
    StringBuilder text =
        new StringBuilder("town,x,code,w,answer,amount,count,share\nElsewhere,1,9,0,Yes,1,1,1\n");
    for (int i = 0; i < 120; i++) {
      int town = random.nextInt(3);
      double x = random.nextGaussian();
      double z = 0.4 * town + 0.5 * x + random.nextGaussian();
      text.append(
          Stream.of(
                  List.of("b", "Åre", "\"St, Ives\"").get(town),
                  x,
                  List.of("1", "1.0", "2", "10").get(random.nextInt(4)),
                  1 + i % 3,
                  z > 0 ? "Yes" : "no",
                  Math.exp(z),
                  (int) Math.exp(z),
                  1 / (1 + Math.exp(-z)))
              .map(String::valueOf)
              .collect(Collectors.joining(",", "", "\n")));
    }
    Path file = file(text.toString());
    String[] ignored =
        Stream.of("answer", "amount", "count", "share")
            .filter(name -> !name.equals(target))
            .toArray(String[]::new);
    UnaryOperator<Fitting> settings =
        fitting ->
            fitting
                .target(target)
                .ignore(ignored)
                .weights("w")
                .categorical("code")
                .loss(Spec.parse(loss))
                .penalty(Spec.of("ridge"))
                .lambda(lambda);
    Model local = settings.apply(ONSAGER.fit(file)).run().model();
    Model distributed = onSpark(file, settings).model();
    assertThat(distributed.columns()).isEqualTo(local.columns());
    assertThat(distributed.positiveClass()).isEqualTo(local.positiveClass());
    // The first row's levels are unseen, and so take the shares.
    Function<Model, double[]> links =
        model ->
            model.predict(DataFile.of(file).withUnseen(Unseen.MEAN)).stream()
                .mapToDouble(row -> row.prediction().orElseThrow().link())
                .toArray();
    assertThat(links.apply(distributed)).containsExactly(links.apply(local), within(1e-6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "g,y|a,1|b,2|2024-01-31,4|a,3", "note,x,y|a,1,1|b,7,2,3|c,3,4", "seat,y|3D,1|4,2|5D,4",
        "5.1,1|4.9,0|4.7,2", "x,note,y|1,\"a,1|2,b,3|3,c\",4|4,d,9|5,e,7", "x,y"
      })
  void aBadFileGetsTheMessageOfOneMachine(String text) throws IOException {
    Path file = file(text.replace('|', '\n'));
    Throwable local = catchThrowable(() -> ONSAGER.fit(file).target("y").run());
    assertThatThrownBy(() -> onSpark(file, fitting -> fitting.target("y")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage(local.getMessage());
  }

  private static void assertSame(Model distributed, Model local) {
    assertThat(distributed.columns()).isEqualTo(local.columns());
    assertThat(distributed.positiveClass()).isEqualTo(local.positiveClass());
    assertThat(distributed.provenance().data().rows()).isEqualTo(local.provenance().data().rows());
    assertThat(distributed.intercept()).isCloseTo(local.intercept(), within(1e-6));
    local
        .coefficients()
        .forEach(
            (name, value) ->
                assertThat(distributed.coefficients().get(name))
                    .as(name)
                    .isCloseTo(value, within(1e-6)));
  }

  /** The frame's predictions are the file's, row by row. */
  private static void assertPredictsAlike(OnsagerModel stage, Dataset<Row> frame, DataFile file) {
    boolean classes = stage.model().positiveClass().isPresent();
    List<Row> rows =
        stage.transform(frame).select(classes ? "probability" : "prediction").collectAsList();
    assertThat(
            rows.stream()
                .map(
                    row ->
                        row.isNullAt(0)
                            ? null
                            : classes
                                ? (Double) row.<Vector>getAs(0).apply(1)
                                : (Double) row.getDouble(0)))
        .containsExactlyElementsOf(
            stage.model().predict(file).stream()
                .map(
                    row ->
                        row.prediction()
                            .map(each -> classes ? each.probability().orElseThrow() : each.value())
                            .orElse(null))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "loans, Interest.Rate, squared",
    "marketing, Response, logistic",
    "telco, Churn, logistic"
  })
  void aFileAsPublishedGivesTheModelOfOneMachine(String name, String target, String loss) {
    Path file = Path.of(System.getProperty("onsager.data"), "raw", name + ".csv.gz");
    assumeTrue(
        Files.exists(file) || Boolean.getBoolean("onsager.data.required"), file + " is absent");
    UnaryOperator<Fitting> settings =
        fitting ->
            fitting.target(target).penalty(Spec.of("ridge")).lambda(0.01).set("tolerance", "1e-10");
    FitResult local = settings.apply(ONSAGER.fit(file)).run();
    FitResult distributed = onSpark(file, settings);
    assertThat(distributed.columns()).isEqualTo(local.columns());
    assertSame(distributed.model(), local.model());

    Dataset<Row> frame = Cluster.SPARK.read().option("header", true).csv(file.toString());
    OnsagerModel stage =
        new OnsagerEstimator()
            .setLabelCol(target)
            .setLoss(loss)
            .setPenalty("ridge")
            .setLambdas(0.01)
            .fit(frame.repartition(3));
    assertSame(stage.model(), local.model());
    assertPredictsAlike(stage, frame, DataFile.of(file));
  }

  private static String sales(int from, int to, String note) {
    return IntStream.range(from, to)
        .mapToObj(
            i ->
                "%d;%s;%d,%d €;%d/%d/2024;0%d;%d\r\n"
                    .formatted(
                        i,
                        i % 2 == 0 ? note : "plain",
                        i % 13,
                        i % 7,
                        i % 28 + 1,
                        i % 12 + 1,
                        i % 4,
                        i % 13 + i % 4 + i % 5))
        .collect(Collectors.joining("", "\uFEFF;note;price;day;zip;y\r\n", ""));
  }

  private static PartTable inPieces(Path location) {
    return new PartTable(
        () -> new TextParts(Cluster.SPARK, location.toString(), 100), Plugins.load());
  }

  /** The long note is most of the file, so that the cut falls within one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileIsCutOnlyBetweenItsRows(boolean breaks) throws IOException {
    Path file = file(sales(0, 90, breaks ? "\"" + "line\r\n".repeat(200) + "end\"" : "short"));
    UnaryOperator<Fitting> settings =
        fitting -> fitting.target("y").penalty(Spec.of("ridge")).lambda(0.1).expand("quarter(day)");
    try (PartTable table = inPieces(file)) {
      assertSame(
          settings.apply(ONSAGER.fit(table)).run().model(),
          settings.apply(ONSAGER.fit(file)).run().model());
      assertThat(table.passes()).isEqualTo(breaks ? 5 : 4);
    }
  }

  /** There are so many that their summaries are merged on the executors. */
  @Test
  void theFilesOfAFolderAreOneTable() throws IOException {
    Path parts = Files.createDirectory(folder.resolve("sales.csv"));
    for (int k = 0; k < 10; k++) {
      Files.writeString(parts.resolve("part-" + k), sales(9 * k, 9 * k + 9, "short"));
    }
    Files.createFile(parts.resolve("part-empty"));
    UnaryOperator<Fitting> settings =
        fitting -> fitting.target("y").penalty(Spec.of("ridge")).lambda(0.1);
    assertSame(
        onSpark(parts, settings).model(),
        settings.apply(ONSAGER.fit(file(sales(0, 90, "short")))).run().model());

    Files.writeString(parts.resolve("part-x"), sales(0, 1, "short").replace("zip;y", "y;zip"));
    assertThatThrownBy(() -> onSpark(parts, settings))
        .hasMessageContainingAll("part-x", "another header");
  }

  @Test
  void typedColumnsAreReadAsTheirText() throws IOException {
    Dataset<Row> flat =
        Cluster.SPARK
            .range(0, 90, 1, 2)
            .selectExpr(
                "id as customer_id",
                "date_add(date'2024-01-01', cast(id * 3 as int)) as day",
                "timestamp_seconds(id * id * 3600) as at",
                "cast(id % 7 / 4 as decimal(5, 2)) as price",
                "cast(id % 9 / 10 as float) as share",
                "id % 2 = 0 as even",
                "if(id % 11 = 0, null, concat('t', id % 3)) as town",
                "cast(null as string) as nothing",
                "if(id % 13 = 0, null, id % 5) as size",
                "id % 3 as fold",
                "id % 7 + id % 4 as y");
    Path text = folder.resolve("text");
    flat.coalesce(1).write().option("header", true).csv(text.toString());
    Path file;
    try (Stream<Path> files = Files.list(text)) {
      file = files.filter(each -> each.toString().endsWith(".csv")).findFirst().orElseThrow();
    }
    UnaryOperator<Fitting> settings =
        fitting ->
            fitting
                .target("y")
                .penalty(Spec.of("ridge"))
                .lambda(0.1)
                .expand("quarter(day), spline(size,2)*town");
    Model local = settings.apply(ONSAGER.fit(file)).ignore("fold").run().model();

    Dataset<Row> frame = flat.withColumn("tags", functions.expr("array(1)"));
    Path parquet = folder.resolve("table.parquet");
    frame.withColumn("__index_level_0__", functions.expr("y")).write().parquet(parquet.toString());
    assertSame(
        onSpark(parquet, fitting -> settings.apply(fitting).ignore("tags", "fold")).model(), local);
    assertThatThrownBy(() -> onSpark(parquet, settings)).hasMessageContaining("'tags' is nested");
    Files.createDirectory(parquet.resolve("_delta_log"));
    assertThatThrownBy(() -> onSpark(parquet, settings)).hasMessageContaining("removed rows");

    String saved = folder.resolve("stage").toString();
    new OnsagerEstimator()
        .setLabelCol("y")
        .setPenalty("ridge")
        .setLambdas(0.1)
        .setFoldCol("fold")
        .setIgnore("tags")
        .setExpand("quarter(day), spline(size,2)*town")
        .fit(frame)
        .save(saved);
    OnsagerModel stage = OnsagerModel.load(saved);
    assertSame(stage.model(), local);
    assertPredictsAlike(stage, frame, DataFile.of(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pyarrow", "polars"})
  void theTypesThatArrowNamesAreHeeded(String writer) {
    Path file =
        Cluster.ROOT.resolve("extras/formats/src/test/resources/types-" + writer + ".parquet");
    List<List<?>> rows =
        ParquetParts.of(Cluster.SPARK, file.toString())
            .sample(
                part -> {
                  List<List<?>> all = new ArrayList<>();
                  ((DistributedTable.Records) part).rows().forEachRemaining(all::add);
                  return all;
                });
    assertThat(rows.get(0)).isEqualTo(List.of("wait", "day", new DataReader.Category("store")));
    assertThat(rows.subList(1, 3))
        .hasToString(
            "[[180000.5, 2024-01-01T00:30+01:00, 10], [-90.0, 2024-07-01T00:30+02:00, 20]]");
  }

  @Test
  void transformReadsNewRowsAsPredictDoes() throws IOException {
    Function<Path, Dataset<Row>> read =
        file -> Cluster.SPARK.read().option("header", true).csv(file.toString());
    Path train = file("town,price,y\na,$1,1\nb,$2,3\na,-,2\nb,$5,7\nb,$4,6\n");
    OnsagerModel stage =
        new OnsagerEstimator().setLabelCol("y").setNa("-").setLambdas(0.1).fit(read.apply(train));
    Path fresh = file("Price,other,town\n\"$1,000\",x,a\n-,x,b\n3,x,new\n2,x,\n");
    Dataset<Row> frame = read.apply(fresh);
    assertPredictsAlike(stage, frame, DataFile.of(fresh));
    assertPredictsAlike(
        stage, frame.withColumnRenamed("other", "a").selectExpr("*", "a"), DataFile.of(fresh));
    stage.set(stage.missing(), "drop");
    assertPredictsAlike(stage, frame, DataFile.of(fresh).withMissing(Missing.DROP));
    stage.set(stage.unseen(), "error");
    assertThatThrownBy(() -> stage.transform(frame).collectAsList())
        .hasStackTraceContaining("row 3, column 'town'");
    assertThatThrownBy(() -> stage.transform(frame.drop("town")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("'town'");
  }

  @Test
  void anAdditiveStageIsThatOfOneMachineAndCanBeSaved() throws IOException {
    SplittableRandom random = new SplittableRandom(6);
    StringBuilder text = new StringBuilder("age,power,town,years,y\n");
    for (int i = 0; i < 400; i++) {
      int age = random.nextInt(18, 80);
      text.append(
          (i % 9 == 0 ? "" : age) + "," + random.nextInt(50) + ",T" + i % 4 + "," + (1 + i % 3));
      text.append("," + random.nextInt(2 + i % 4 + 200 / age) + "\n");
    }
    Path file = file(text.toString());
    Dataset<Row> frame = Cluster.SPARK.read().option("header", true).csv(file.toString());
    OnsagerEstimator estimator =
        new OnsagerEstimator()
            .setLabelCol("y")
            .setLoss("poisson")
            .setExposureCol("years")
            .setAdditive(true)
            .setPairs(1)
            .setMonotone("age=down")
            .setLinear("power")
            .setSteps(true);
    OnsagerModel stage = estimator.fit(frame);
    FitResult local =
        ONSAGER
            .fit(file)
            .target("y")
            .loss(Spec.of("poisson"))
            .exposure("years")
            .additive(true)
            .pairs(1)
            .set("monotone", "age=down")
            .linear("power")
            .steps(true)
            .run();
    assertThat(stage.result().orElseThrow().objective()).isCloseTo(local.objective(), within(1e-9));
    String saved = folder.resolve("stage").toString();
    stage.write().save(saved);
    assertPredictsAlike(OnsagerModel.load(saved), frame, DataFile.of(file));
    assertThatThrownBy(() -> estimator.setPenalty("ridge").fit(frame))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("penalty", "additive");
  }

  @Test
  void transformMatchesFeaturesByName() {
    Dataset<Row> table =
        Cluster.SPARK
            .range(0, 12, 1, 1)
            .selectExpr("id as a", "id % 3 as b", "id % 2 as c", "2 * id - 5 * (id % 3) as label");
    Function<String, Dataset<Row>> assembled =
        names ->
            new VectorAssembler()
                .setInputCols(names.split(","))
                .setOutputCol("features")
                .transform(table);
    OnsagerModel model = new OnsagerEstimator().setLambdas(0).fit(assembled.apply("a,b"));
    assertThat(
            model
                .transform(assembled.apply("b,a"))
                .selectExpr("max(abs(prediction - label))")
                .first()
                .getDouble(0))
        .isLessThan(1e-7);
    assertThatThrownBy(() -> new OnsagerEstimator().setExpand("a*b").fit(assembled.apply("a,b")))
        .hasMessageContaining("does not take expand");
    assertThatThrownBy(() -> model.transform(assembled.apply("a,c")))
        .hasMessageContainingAll("a, c", "a, b");
  }
}
