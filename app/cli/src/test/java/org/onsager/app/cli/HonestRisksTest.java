package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.FitResult;
import org.onsager.app.Onsager;
import org.onsager.app.Prediction;

/** Tuned fits whose risk or choice could look right and be wrong. */
class HonestRisksTest extends CommandFixture {
  private static double risk(Run run, String key) {
    return run.json().at("/risk/" + key).doubleValue();
  }

  private double[] pathRisks(String data, String flags) throws IOException {
    Path path = folder.resolve("path.csv");
    fit(data, flags + " --path " + path).succeeded();
    List<String> lines = Files.readAllLines(path);
    int column = List.of(lines.get(0).split(",", -1)).indexOf("risk");
    return lines.stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--folds 10"})
  void poissonWithinOneStandardErrorKeepsItsSlope(String flags) {
    String data =
        rows("x,y", 40, i -> i / 10.0 + "," + (Math.floor(Math.exp(2 + i / 10.0)) + 4 * (i % 2)));
    assertThat(fit(data, "--loss poisson --select 1se " + flags).coefficient("x"))
        .isBetween(0.9, 1.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "--tune alo", "--tune gcv", "--penalty elastic-net", "--loss squared"})
  void aRareIndicatorLeavesEveryRiskSane(String flags) throws IOException {
    String data =
        rows(
            "x,rare,y",
            200,
            i -> i % 10 + "," + (i == 3 ? 1 : 0) + "," + (7 * i % 11 < i % 10 ? 1 : 0));
    assertThat(Arrays.stream(pathRisks(data, flags)))
        .hasSizeGreaterThan(99)
        .allMatch(risk -> risk > 0.1 && risk < 0.75);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lambda 0.03,0.003", "--penalty none", "--loss poisson --lambda 0.01"})
  void levelsOfOneRowAreScoredAsRefitsWould(String flags) throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    String data =
        rows(
            "x,g,y",
            120,
            i ->
                i % 7
                    + ","
                    + (i < 8 ? "z" + i : "g" + i % 3)
                    + ","
                    + (1 + i % 7 + i % 3 + random.nextInt(i < 8 ? 15 : 4)));
    double[] refits = pathRisks(data, flags + " --folds 120");
    double[] steps = pathRisks(data, flags + " --tune alo");
    for (int k = 0; k < refits.length; k++) {
      assertThat(steps[k]).isCloseTo(refits[k], withinPercentage(3));
    }
  }

  @Test
  void aRowThatAloneSeparatesTwoColumnsIsBounded() throws IOException {
    String data =
        rows("a,b,y", 100, i -> i % 10 + "," + (i == 3 ? 5 : i % 10) + "," + (i % 10 + i % 3));
    assertThat(pathRisks(data, "--penalty none --tune alo")[0]).isBetween(0.6, 2.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--tune alo", "--tune gcv", "--folds 4", "--folds 40"})
  void aConstantModelRanksAtChance(String flags) {
    String data = rows("x,y", 40, i -> 7 * i % 11 + "," + (i % 4 == 0 ? 1 : 0));
    assertThat(risk(fit(data, "--metric auc --lambda 1 " + flags), "value")).isEqualTo(0.5);
  }

  @Test
  void tiedRowsStayTiedWhenLeftOut() {
    Run run =
        fit(
            "treated,y,n|0,0,70|0,1,30|1,0,40|1,1,60",
            "--counts n --metric auc --lambda 0.001 --tune alo");
    assertThat(risk(run, "value")).isCloseTo((60.0 / 90 + 70.0 / 110) / 2, CLOSE);
    String even = rows("x,y", 40, i -> 7 * i % 11 + "," + i % 2);
    assertThat(risk(fit(even, "--metric misclassification --lambda 1 --tune alo"), "value"))
        .isCloseTo(0.5, CLOSE);
  }

  @Test
  void aPerfectScoreOnFewRowsIsUncertain() {
    SplittableRandom random = new SplittableRandom(1);
    String header =
        IntStream.range(0, 40).mapToObj(j -> "c" + j + ",").collect(Collectors.joining());
    String wide =
        rows(
            header + "x,y",
            20,
            i ->
                random.doubles(40).mapToObj(v -> v + ",").collect(Collectors.joining())
                    + (i % 2 * 9 + random.nextDouble())
                    + ","
                    + i % 2);
    Run ranked = fit(wide, "--metric auc");
    assertThat(risk(ranked, "value")).isEqualTo(1);
    assertThat(risk(ranked, "standardError")).isCloseTo(0.05, CLOSE);
    assertThat(ranked.err()).contains("--nested");
    assertThat(risk(fit(wide, "--metric misclassification"), "standardError"))
        .isCloseTo(0.05, CLOSE);
  }

  @Test
  void copiedRowsAreHeldOutTogetherAndChanceRepeatsAreNot() {
    String copied = rows("x,y", 90, i -> Math.sin(i % 30) + "," + Math.cos(3 * (i % 30)));
    for (String flags : List.of("", "--filter nu")) {
      assertThat(fit(copied, flags).out())
          .contains("Copies were held out together, because 60 rows");
    }
    assertThat(fit(copied, "--lambda 0.1").err()).isEmpty();
    SplittableRandom random = new SplittableRandom(3);
    String discrete =
        rows(
            "a,b,y",
            600,
            i ->
                random.nextInt(8)
                    + ","
                    + random.nextInt(9)
                    + ","
                    + (random.nextInt(20) == 0 ? 1 : 0));
    assertThat(fit(discrete, "").succeeded().out()).doesNotContain("Copies");
  }

  /** The fold that holds out the only rare row has no share of that level in its missing rows. */
  @ParameterizedTest
  @ValueSource(strings = {"", "--tune cv", "--penalty ridge", "--expand spline(x,3)"})
  void eachFoldLearnsItsOwnShares(String flags) {
    String data =
        rows(
            "x,g,y",
            200,
            i -> {
              int x = 7 * i % 11 - 5;
              String g = i == 1 ? "rare" : i % 5 == 0 ? "" : i % 2 == 1 ? "a" : "b";
              return x + "," + g + "," + (x + (g.isEmpty() ? 2 : 0) + (5 * i % 7 - 3) / 4.0);
            });
    Run run = fit(data, "--missing mean --nested 10 " + flags);
    // The missing rows' effect of 2 and the noise leave 0.64 + 0.25.
    assertThat(risk(run, "value")).isCloseTo(0.9, within(0.02));
    assertThat(run.json().requiredAt("/nestedRisk/value").doubleValue())
        .isCloseTo(0.9, within(0.02));
    assertThat(run.coefficient("x")).isCloseTo(0.98, within(0.02));
  }

  /** On this split a row with an extreme input took one step of 15,000. */
  @Test
  void leaveOneOutHasNoSpikeThatRefitsLack() throws IOException {
    List<String> lines;
    try (InputStream text =
        new GZIPInputStream(
            Files.newInputStream(ReferenceRow.dataSet("tables/hypothyroid.csv.gz")))) {
      lines = new String(text.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    Path data = file("split.csv", rows(lines.get(0), 2829, i -> lines.get(1 + i + i / 3)));
    double[][] risks = new double[2][];
    for (int k = 0; k < 2; k++) {
      Path path = folder.resolve(k + ".csv");
      fit(
              data,
              "--target y --lambda 0.001..0.004/8log --path "
                  + path
                  + (k == 0 ? "" : " --folds 20"))
          .succeeded();
      risks[k] =
          Files.readAllLines(path).stream()
              .skip(1)
              .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[5]))
              .toArray();
    }
    assertThat(risks[0]).containsExactly(risks[1], within(0.01));
  }

  /** The slope is that of MASS::rlm, with acc = 1e-12. */
  @Test
  void hubersDeltaFollowsTheResiduals() {
    String data =
        rows(
            "x,y",
            10,
            i -> (i + 1) + "," + (i == 9 ? 0.1 : (i + 1) / 1000.0 + (i % 2 == 0 ? -1e-4 : 1e-4)));
    assertThat(fit(data, "--loss huber --penalty none").err())
        .contains("No residual", "huber:delta=auto");
    Run robust = fit(data, "--loss huber:delta=auto --penalty none");
    assertThat(robust.coefficient("x")).isCloseTo(1.018123021e-3, within(1e-9));
    assertThat(robust.err()).isEmpty();
    assertThat(column(predict("x|10", ""), "prediction")[0]).isCloseTo(0.0101, within(1e-4));
    assertThat(fit(data, "--loss huber:delta=auto").coefficient("x"))
        .isCloseTo(0.001, within(1e-4));
    run("--loss huber:delta=auto --penalty ridge --lambda 1 --alpha 2", "theory")
        .refused("Give it a number");
  }

  @Test
  void aThresholdThatHoldsFewResidualsSpoilsTheStandardErrors() {
    String prices = rows("x,y", 60, i -> i % 17 + "," + 1e5 * (i % 17 + Math.sin(i)));
    assertThat(fit(prices, "--loss huber --penalty none").succeeded().err())
        .contains("Only 2 of the 60 residuals", "standard errors", "huber:delta=auto");
    assertThat(fit(prices, "--loss huber --lambda 0.1").succeeded().err()).isEmpty();
    assertThat(fit(prices, "--loss huber:delta=auto --penalty none").succeeded().err())
        .doesNotContain("Only");
    assertThat(fit(prices, "--loss huber:delta=8e4 --penalty none").succeeded().err()).isEmpty();
  }

  @Test
  void aTwoLevelCategoryIsShownAsOneDifference() {
    Path data = file("data.csv", "sex,y|f,1|f,3|m,11|m,13");
    assertThat(run("--target y --penalty ridge --lambda 1e-9", "fit", data).succeeded().out())
        .containsPattern("\\(intercept\\) +2\\b")
        .containsPattern("sex=m vs f +10\\b")
        .doesNotContain("sex=f");
  }

  @Test
  void aTargetThatNeverVariesIsNamed() {
    fit("x,y|1,yes|2,yes|3,yes", "").refused("only one class (yes)");
    fit("x,y|1,1|2,1|3,1", "--loss logistic").refused("only one class (1)");
    fit("x,y,w|1,0,1|2,0,1|3,4,0", "--loss poisson --weights w").refused("is 0 in every row");
  }

  @Test
  void javaOffersTheLabelsNumberAndEachClassesLambda() {
    Onsager onsager = Onsager.create();
    Prediction low =
        onsager
            .fit(file("a.csv", "x,y|1,0|2,0|3,1|4,1"))
            .target("y")
            .lambda(0.1)
            .run()
            .model()
            .predict(1);
    assertThat(low.value()).isEqualTo(-1);
    assertThat(low.label()).contains("0");
    assertThat(low.number()).hasValue(0);
    FitResult several =
        onsager
            .fit(file("b.csv", "x,y|1,a|2,b|3,c"))
            .target("y")
            .multiclass(true)
            .lambda(0.1)
            .run();
    assertThatThrownBy(several::lambda).hasMessageContaining("classes().get(label).lambda()");
    assertThat(several.classes().get("a").lambda()).isEqualTo(0.1);
  }
}
