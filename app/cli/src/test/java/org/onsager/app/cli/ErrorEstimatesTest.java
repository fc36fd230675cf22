package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.FitResult;
import org.onsager.app.Onsager;
import org.onsager.app.result.RiskForecast;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.JsonNode;

/** Forecasts, nested risks, and folds that a column gives. */
class ErrorEstimatesTest extends CommandFixture {
  private static final int ROWS = 40;
  private static final String DRIFTING = drifting(i -> true);

  /** Row i has the time 7i mod 40, so the file is not in order. */
  private static String drifting(IntPredicate atTime) {
    return "t,site,x,z,y|"
        + IntStream.range(0, ROWS)
            .map(i -> 7 * i % ROWS)
            .filter(atTime)
            .mapToObj(
                t ->
                    LocalDate.of(2024, 1, 1).plusDays(t)
                        + ",s"
                        + t % 4
                        + ","
                        + Math.sin(t)
                        + ","
                        + Math.cos(3 * t)
                        + ","
                        + (2 * Math.sin(t) + 0.1 * t + Math.sin(17.0 * t * t)))
            .collect(Collectors.joining("|"));
  }

  private double testError(IntPredicate training, IntPredicate test, String flags) {
    return fit(drifting(training), flags + " --test " + file("test.csv", drifting(test)))
        .number("testError");
  }

  private static double value(Run run, String risk) {
    return run.json().required(risk).required("value").doubleValue();
  }

  @Tag("slow")
  @Test
  void forecastsMeetTheReferenceTable() throws IOException {
    Onsager onsager = Onsager.create();
    List<ReferenceRow> table = ReferenceRow.read("forecast.csv");
    double error = 0;
    for (ReferenceRow row : table) {
      List<String> lines = lines(ReferenceRow.dataSet(row.text("data")));
      List<String> body = new ArrayList<>(lines.subList(1, lines.size()));
      // A tuned fit of dna costs as much as twenty of the others.
      int subsamples = row.text("data").startsWith("dna") ? 3 : 20;
      double ratio = 0;
      for (int seed = 0; seed < subsamples; seed++) {
        Collections.shuffle(body, new Random(seed));
        Path part =
            file(
                "part.csv",
                lines.get(0) + "|" + String.join("|", body.subList(0, (int) row.number("rows"))));
        FitResult result =
            onsager
                .fit(part)
                .target(row.text("target"))
                .ignore(
                    row.text("ignore").isEmpty()
                        ? new String[0]
                        : new String[] {row.text("ignore")})
                .penalty(Spec.of(row.text("penalty")))
                .run();
        List<RiskForecast.Point> points = result.forecast().orElseThrow().points();
        ratio +=
            points.get(2).risk().orElseThrow() / points.get(0).risk().orElseThrow() / subsamples;
      }
      error += Math.abs(ratio - row.number("ratio")) / table.size();
    }
    assertThat(error).isLessThan(0.03);
  }

  private static List<String> lines(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      InputStream text = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes;
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }

  @Test
  void forecastStartsTodayAndGoesWhereAsked() {
    Run run = fit(DRIFTING, "--ignore t --tune alo --select 1se --forecast-rows 30,100,1e6");
    List<JsonNode> points = run.json().required("forecast").valueStream().toList();
    assertThat(points)
        .extracting(point -> point.get("rows").longValue())
        .containsExactly(40L, 30L, 100L, 1_000_000L);
    assertThat(points.get(0).get("risk").doubleValue()).isEqualTo(value(run, "risk"));
    assertThat(IntStream.of(3, 2, 0, 1).mapToDouble(k -> points.get(k).get("risk").doubleValue()))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void countedRowsForecastAsTheirCopiesDo() {
    String counted =
        rows("x,z,n,y", 15, i -> i + "," + i * i % 7 + "," + (1 + i % 3) + "," + (i + 5 * i % 4));
    String copied =
        "x,z,y|"
            + IntStream.range(0, 15)
                .boxed()
                .flatMap(
                    i ->
                        Collections.nCopies(1 + i % 3, i + "," + i * i % 7 + "," + (i + 5 * i % 4))
                            .stream())
                .collect(Collectors.joining("|"));
    JsonNode one = fit(counted, "--counts n --penalty ridge --nested 3").json();
    JsonNode other = fit(copied, "--penalty ridge --nested 3").json();
    for (String key : List.of("/forecast/3/rows", "/forecast/3/risk", "/nestedRisk/value")) {
      assertThat(one.at(key).doubleValue())
          .isPositive()
          .isCloseTo(other.at(key).doubleValue(), CLOSE);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--ignore t --loss absolute --folds 2 --lambda 0.1",
        "--time-column t",
        "--ignore t --filter nu"
      })
  void missingForecastIsNullWithItsReason(String flags) {
    JsonNode json = fit(DRIFTING, flags).json();
    assertThat(json.required("forecast").isNull()).isTrue();
    assertThat(json.required("forecastReason").stringValue()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--penalty ridge --lambda 0.1", "--lambda 0.05"})
  void timeFoldsAreRefitsOnThePast(String model) {
    String flags = "--ignore t,site " + model;
    double expected =
        (testError(t -> t < 20, t -> t >= 20 && t < 30, flags)
                + testError(t -> t < 30, t -> t >= 30, flags))
            / 2;
    assertThat(value(fit(DRIFTING, flags + " --time-column t --folds 2"), "risk"))
        .isCloseTo(expected, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "--filter nu --stop cv:folds=3", "--loss huber:delta=auto --penalty ridge"})
  void nestedRiskRepeatsTheWholeProcedure(String model) {
    String flags = "--ignore site --time-column t --metric mse " + model;
    double expected =
        (testError(t -> t < 20, t -> t >= 20 && t < 30, flags)
                + testError(t -> t < 30, t -> t >= 30, flags))
            / 2;
    assertThat(value(fit(DRIFTING, flags + " --nested 2"), "nestedRisk"))
        .isCloseTo(expected, CLOSE);
  }

  @Test
  void nestedRiskKeepsGroupsWhole() {
    String flags = "--ignore t --fold-column site";
    double expected =
        IntStream.range(0, 4)
            .mapToDouble(site -> testError(t -> t % 4 != site, t -> t % 4 == site, flags))
            .average()
            .orElseThrow();
    assertThat(value(fit(DRIFTING, flags + " --nested 4"), "nestedRisk"))
        .isCloseTo(expected, CLOSE);
  }

  @Tag("slow")
  @Test
  void nestedRiskOfGolubIsAboveTheChosenOne() {
    Run run = fit(ReferenceRow.dataSet("golub.csv"), "--target aml --nested 10");
    assertThat(value(run, "nestedRisk")).isGreaterThan(value(run, "risk"));
    assertThat(run.err()).doesNotContain("--nested");
  }

  /** Stopped at the constant model, a filter's risk is that of each training set's mean. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--fold-column site --ignore t",
        "--time-column t --ignore site --stop cv:folds=2"
      })
  void filterHoldsOutWhatTheColumnSays(String folds) throws IOException {
    String constant = "--ignore t,site --lambda 1e9";
    double expected =
        folds.contains("time")
            ? (testError(t -> t < 20, t -> t >= 20 && t < 30, constant)
                    + testError(t -> t < 30, t -> t >= 30, constant))
                / 2
            : IntStream.range(0, 4)
                .mapToDouble(site -> testError(t -> t % 4 != site, t -> t % 4 == site, constant))
                .average()
                .orElseThrow();
    Path curve = folder.resolve("curve.csv");
    for (String space : List.of("", " --kernel gaussian", " --kernel gaussian --centers 10")) {
      fit(DRIFTING, "--filter nu --path " + curve + " " + folds + space).succeeded();
      List<String> lines = Files.readAllLines(curve);
      int column = List.of(lines.get(0).split(",", -1)).indexOf("heldOutError");
      assertThat(Double.parseDouble(lines.get(1).split(",", -1)[column]))
          .isCloseTo(expected, within(1e-9));
    }
  }

  @Test
  void timeServesTermsAndIsNoInput() {
    assertThat(
            fit(DRIFTING, "--time-column t --ignore site --expand weekday(t)")
                .json()
                .get("coefficients")
                .propertyNames())
        .doesNotContain("t")
        .anyMatch(name -> name.startsWith("weekday"));
  }

  @Test
  void whatCannotWorkIsRefusedByName() {
    fit(DRIFTING, "--time-column site").refused("'site'", "--time-column", "words");
    fit(DRIFTING, "--time-column y").refused("--target", "--time-column");
    fit(DRIFTING, "--time-column t --fold-column site").refused("--fold-column", "--time-column");
    fit(DRIFTING, "--time-column t --tune alo").refused("alo", "cv");
    fit(DRIFTING, "--time-column t --filter nu --stop gcv").refused("--time-column", "--stop cv");
    fit("t,x,y|1,1,2|1,2,3|1,4,4", "--time-column t").refused("too few", "'t'");
    fit(rows("t,x,y", 20, i -> i + "," + i % 3 + "," + i / 15), "--time-column t")
        .refused("One class");
    fit(DRIFTING, "--nested 1").refused("--nested", "2");
    fit(DRIFTING, "--nested 41").refused("--nested", "40 rows");
    fit(DRIFTING, "--forecast-rows 0").refused("--forecast-rows");
    fit(DRIFTING, "--forecast-rows 80 --lambda 1").refused("--forecast-rows", "--tune auto");
    fit(DRIFTING, "--forecast-rows 80 --filter nu").refused("--forecast-rows", "--filter");
  }
}
