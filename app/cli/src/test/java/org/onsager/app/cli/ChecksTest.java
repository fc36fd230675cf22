package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Vectors;
import tools.jackson.databind.JsonNode;

/**
 * Comparisons, calibration, totals by level, horizons and drift, against sums that are made here.
 */
class ChecksTest extends CommandFixture {
  private static String claims(int seed, int count, double scale) {
    SplittableRandom random = new SplittableRandom(seed);
    return rows(
        "age,zone,years,y",
        count,
        i -> {
          int age = random.nextInt(18, 80);
          int zone = random.nextInt(3);
          double years = random.nextDouble(0.2, 2);
          double mean = years * Math.exp(0.5 - age / 40.0 + zone / 2.0);
          int events = 0;
          for (double time = random.nextExponential();
              time < mean;
              time += random.nextExponential()) {
            events++;
          }
          return scale * age + ",z" + zone + "," + years + "," + events;
        });
  }

  private double[] cells(String data, int column) {
    return Stream.of(data.split("\\|", -1))
        .skip(1)
        .mapToDouble(row -> Double.parseDouble(row.split(",", -1)[column]))
        .toArray();
  }

  private static double deviation(double[] values) {
    return Vectors.norm(Vectors.of(values.length, i -> values[i] - Vectors.mean(values)))
        / Math.sqrt(values.length - 1);
  }

  @Test
  void aComparisonIsThePairedDifference() throws IOException {
    String fresh = claims(2, 500, 1);
    fit(claims(1, 500, 1), "--loss poisson --exposure years --lambda 0.2").succeeded();
    double[] rough = column(predict(fresh, ""), "prediction");
    Path other = Files.move(model(), folder.resolve("other.json"));
    fit(claims(1, 500, 1), "--lambda 0.001").succeeded();
    double[] plain = column(predict(fresh, ""), "prediction");
    double[] y = cells(fresh, 3);
    double[] gaps =
        Vectors.of(500, i -> Math.pow(plain[i] - y[i], 2) - Math.pow(rough[i] - y[i], 2));
    Path rows = folder.resolve("new.csv");
    JsonNode found = run("--format json", "compare", model(), other, rows).json();

    assertThat(found.get("metric").stringValue()).isEqualTo("mse");
    assertThat(found.get("difference").doubleValue())
        .isCloseTo(Vectors.mean(gaps), CLOSE)
        .isCloseTo(
            found.at("/values/0").doubleValue() - found.at("/values/1").doubleValue(), CLOSE);
    assertThat(found.get("standardError").doubleValue())
        .isCloseTo(deviation(gaps) / Math.sqrt(500), CLOSE);
    assertThat(run("--format json", "compare", other, other, rows).json().get("p").doubleValue())
        .isEqualTo(1);
    assertThat(
            run("--format json", "evaluate", model(), rows)
                .json()
                .at("/standardErrors/mse")
                .doubleValue())
        .isCloseTo(
            deviation(Vectors.of(500, i -> Math.pow(plain[i] - y[i], 2))) / Math.sqrt(500), CLOSE);
    run("--metric deviance", "compare", model(), other, rows).refused("deviance", "mse");
    fit(rows, "--target age --lambda 1").succeeded();
    run("", "compare", model(), other, rows).refused("'age'", "'y'");
  }

  @Test
  void copiesOfASubjectDoNotNarrowTheErrors() {
    SplittableRandom random = new SplittableRandom(3);
    double[] noise = Vectors.gaussian(40, random);
    IntFunction<String> copied =
        times ->
            rows("who,x,y", 40 * times, i -> "p" + i % 40 + "," + i % 40 + "," + noise[i % 40]);
    fit(copied.apply(1), "--fold-column who").succeeded();
    IntToDoubleFunction error =
        times ->
            run("--format json", "evaluate", model(), file("new.csv", copied.apply(times)))
                .json()
                .at("/standardErrors/mse")
                .doubleValue();

    assertThat(error.applyAsDouble(9)).isCloseTo(error.applyAsDouble(1), CLOSE);
  }

  /**
   * The slope is that of a fit to the links, and under a log link the intercept is the logarithm of
   * actual over expected.
   */
  @Test
  void calibrationAndTotalsAreThoseOfThePredictions() {
    String fresh = claims(2, 800, 1);
    fit(claims(1, 800, 1), "--loss poisson --exposure years --lambda 0.15").succeeded();
    double[] means = column(predict(fresh, ""), "prediction");
    double[] years = cells(fresh, 2);
    double[] y = cells(fresh, 3);
    double[] ages = cells(fresh, 0);
    JsonNode found =
        run(
                "--format json --by age,zone,years --report " + folder.resolve("page.html"),
                "evaluate",
                model(),
                folder.resolve("new.csv"))
            .json();
    JsonNode refit =
        fit(
                rows(
                    "z,years,y",
                    800,
                    i -> Math.log(means[i] / years[i]) + "," + years[i] + "," + y[i]),
                "--loss poisson --exposure years --penalty none --errors sandwich")
            .json();

    assertThat(found.get("calibrationSlope").doubleValue())
        .isCloseTo(refit.at("/coefficients/z").doubleValue(), within(1e-6))
        .isGreaterThan(1.2);
    assertThat(found.at("/standardErrors/calibrationSlope").doubleValue())
        .isCloseTo(refit.at("/standardErrors/coefficients/z").doubleValue(), withinPercentage(0.2));
    assertThat(found.get("calibrationIntercept").doubleValue())
        .isCloseTo(Math.log(Vectors.sum(y) / Vectors.sum(means)), CLOSE);
    double area = 0;
    for (int i = 0; i < 800; i++) {
      for (int j = 0; j < 800; j++) {
        double lead = means[i] / years[i] - means[j] / years[j];
        area += y[i] * years[j] * (Math.abs(lead) < 1e-12 ? 0 : Math.signum(lead));
      }
    }
    assertThat(found.at("/metrics/gini").doubleValue())
        .isCloseTo(area / Vectors.sum(y) / Vectors.sum(years), CLOSE);
    for (JsonNode levels : found.get("by")) {
      assertThat(levels.size()).isBetween(3, 12);
      assertThat(
              levels.valueStream().mapToDouble(level -> level.get("expected").doubleValue()).sum())
          .isCloseTo(Vectors.sum(means), CLOSE);
    }
    JsonNode young = found.at("/by/age/0");
    double edge = Double.parseDouble(young.get("at").stringValue().replaceAll("\\D", ""));
    assertThat(young.get("actual").doubleValue())
        .isEqualTo(Vectors.sum(Vectors.of(800, i -> ages[i] < edge ? y[i] : 0)));
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("Actual against expected", "Gini index");
  }

  /**
   * One of four rows that are at risk is censored before the horizon, so the three after it weigh
   * 4/3.
   */
  @Test
  void theBrierScoreIsWeightedForCensoring() {
    String data = "x,y,e|2,1,1|0,2,0|1,3,1|1,6,1|0,7,0";
    fit(data, "--event e --penalty ridge --lambda 0.1").succeeded();
    double[] lasting =
        predict(data, "--times 4")
            .json()
            .valueStream()
            .mapToDouble(row -> row.at("/survival/0").doubleValue())
            .toArray();
    Path rows = folder.resolve("new.csv");
    JsonNode found = run("--horizon 4 --format json --by x", "evaluate", model(), rows).json();

    assertThat(found.at("/metrics/brier").doubleValue())
        .isCloseTo(
            (lasting[0] * lasting[0]
                    + 4.0
                        / 3
                        * (lasting[2] * lasting[2]
                            + Math.pow(1 - lasting[3], 2)
                            + Math.pow(1 - lasting[4], 2)))
                / 5,
            CLOSE);
    assertThat(found.at("/baseline/brier").doubleValue()).isCloseTo(8.0 / 15 * 7 / 15, CLOSE);
    assertThat(
            found
                .at("/by/x")
                .valueStream()
                .mapToDouble(level -> level.get("expected").doubleValue())
                .sum())
        .isCloseTo(3, CLOSE);
    run("--horizon 9", "evaluate", model(), rows).refused("--horizon", "last time is 7");
  }

  private JsonNode drift(String data) {
    return run("--format json", "drift", model(), file("new.csv", data)).json();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--additive", "--penalty none"})
  void driftFindsAChangeOfUnitsAndNothingElse(String flags) {
    fit(claims(1, 2000, 1), "--loss poisson --exposure years " + flags).succeeded();
    Run moved =
        run(
            "--format json --report " + folder.resolve("page.html"),
            "drift",
            model(),
            file("moved.csv", claims(2, 1000, 12)));

    assertThat(drift(claims(1, 2000, 1)))
        .hasSize(3)
        .allSatisfy(input -> assertThat(input.get("psi").doubleValue()).isCloseTo(0, CLOSE));
    assertThat(drift(claims(2, 1000, 1)).at("/0/psi").doubleValue()).isBetween(0.001, 0.05);
    assertThat(moved.json().at("/2/input").stringValue()).isEqualTo("zone");
    assertThat(
            moved
                .json()
                .valueStream()
                .filter(input -> input.get("input").stringValue().equals("age")))
        .singleElement()
        .satisfies(age -> assertThat(age.get("outside").doubleValue()).isEqualTo(1));
    assertThat(moved.err()).hasLineCount(1).contains("age", "(prediction)");
  }

  @Test
  void theIndexIsThatOfTheShares() {
    fit(
            rows("g,x,y", 100, i -> (i < 50 ? "a," : "b,") + (i + 0.123456) + "," + i % 7),
            "--lambda 0.01")
        .succeeded();
    JsonNode shifted =
        drift("g,x|a,1|b,1|b,1|b,1")
            .valueStream()
            .filter(input -> input.get("input").stringValue().equals("g"))
            .findFirst()
            .orElseThrow();
    JsonNode strange =
        drift("g,x|a,1|,1|c,1|c,1")
            .valueStream()
            .filter(input -> input.get("input").stringValue().equals("g"))
            .findFirst()
            .orElseThrow();

    assertThat(shifted.get("psi").doubleValue())
        .isCloseTo(0.25 * Math.log(2) + 0.25 * Math.log(1.5), CLOSE);
    assertThat(List.of(strange.get("missing").doubleValue(), strange.get("unseen").doubleValue()))
        .containsExactly(0.25, 0.5);
    assertThat(model()).content().doesNotContain(".123456");
  }

  @Test
  void anOlderModelIsToldToBeFittedAgain() {
    run(
            "",
            "drift",
            Path.of(
                System.getProperty("onsager.root"),
                "reference/files/additive-model-version-3.json"),
            file("new.csv", "age|1"))
        .refused("Fit it again");
  }

  @Test
  void namesAndLevelsStayTextInSql() throws Exception {
    List<String> levels =
        List.of("O'Neil", "x'); DROP TABLE input; --", "v1_link", "%s \\ @a", "007");
    String header = "select's; --,cost v2_link,y";
    String data =
        rows(
            header,
            60,
            i -> levels.get(i % 5) + ",$" + i % 9 + ".50," + (i % 5 + i % 9 > 5 ? "it's" : "no"));
    Run.of(
            "fit",
            file("data.csv", data),
            "--target",
            "y",
            "--categorical",
            "select's; --",
            "--penalty",
            "ridge",
            "--lambda",
            "0.01",
            "--model",
            model())
        .succeeded();
    Path sql = folder.resolve("model.sql");
    Run.of("export", model(), "--output", sql, "--keep", "select's; --").succeeded();
    Path fresh = file("new.csv", data + "|other,NA,no|,($2.00),no");

    SqlRuns.assertSame(
        Files.readString(sql),
        ServingTest.table(Files.readString(fresh)).subList(0, 61),
        ServingTest.table(
                Run.of("predict", model(), fresh, "--format", "csv", "--keep", "select's; --")
                    .succeeded()
                    .out())
            .subList(0, 61));
  }

  @ParameterizedTest
  @CsvSource({
    "--filter nu --kernel gaussian --iterations 3,'',--kernel",
    "--tune cv,--interval 0.5,--interval"
  })
  void whatSqlCannotHoldIsRefusedByName(String flags, String asked, String name) {
    fit(claims(1, 100, 1), flags).succeeded();

    run(asked, "export", model(), "--output", folder.resolve("model.sql")).refused("SQL", name);
    assertThat(folder.resolve("model.sql")).doesNotExist();
  }
}
