package org.onsager.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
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
  @CsvSource({"NA, has a missing value", "2024-01-31, only words", "12%, only words"})
  void aCategoryWithAStrayCellIsRefused(String cell, String problem) throws IOException {
    Path file = file("g,y\na,1\nb,2\n" + cell + ",4\na,3\nb,1\n");
    assertThatThrownBy(() -> onSpark(file, fitting -> fitting.target("y").lambda(1)))
        .hasMessageContainingAll("'g'", problem);
  }

  @Test
  void shiftedCellsAndJavaLiteralsAreRefused() throws IOException {
    Path shifted = file("note,x,y\na,1,1\nb,7,2,3\nc,3,4\nd,4,9\n");
    assertThatThrownBy(
            () -> onSpark(shifted, fitting -> fitting.target("y").ignore("note").lambda(0)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("b,7,2,3");
    Path seats = file("seat,y\n3D,1\n4,2\n5D,4\n");
    assertThatThrownBy(() -> onSpark(seats, fitting -> fitting.target("y").lambda(0)))
        .hasMessageContainingAll("'seat'", "not a finite number");
    assertThatThrownBy(() -> onSpark(seats, fitting -> fitting.target("y").multiclass(true)))
        .hasMessageContaining("does not take multiclass");
  }

  @Test
  void whatTheClusterWouldMisreadIsRefused() throws IOException {
    Path headless = file("5.1,1\n4.9,0\n4.7,2\n");
    Path numbered = file("rownames,x,y\n1,1,1\n2,3,4\n3,4,9\n");
    Path swallowed = file("x,note,y\n1,\"a,1\n2,b,3\n3,c\",4\n4,d,9\n5,e,7\n");

    assertThatThrownBy(() -> onSpark(headless, fitting -> fitting.target("1")))
        .hasMessageContaining("no header");
    assertThatThrownBy(() -> onSpark(numbered, fitting -> fitting.target("y")))
        .hasMessageContaining("ignore(\"rownames\")");
    assertThatThrownBy(() -> onSpark(swallowed, fitting -> fitting.target("y").ignore("note")))
        .hasMessageContaining("not closed");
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
    assertThatThrownBy(() -> model.transform(assembled.apply("a,c")))
        .hasMessageContainingAll("a, c", "a, b");
  }
}
