package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Vectors;
import tools.jackson.databind.JsonNode;

/** Standard errors and intervals of rows that are weighted, in groups, or in time. */
class DependentRowsTest extends CommandFixture {
  /** 80 groups of three, with whole weights from 500 to 3,000. */
  private static String row(int i) {
    int x = 7 * i % 11;
    int group = i / 3;
    double y = x / 4.0 + 5 * group % 7 + 3 * i % 5;
    int time = 1 + 13 * i % 17 + 5 * group % 7 + 11 - x;
    return Stream.of(
            x,
            group,
            500 + 37 * i % 2501,
            i % 2,
            y,
            y > 6 ? 1 : 0,
            time,
            i % 5 > 0 ? 1 : 0,
            (int) y % 3)
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  private Run fitted(String data, String flags) {
    List<String> words = List.of(flags.split(" "));
    return fit(
        file("data.csv", data),
        flags
            + Stream.of("g", "w", "s", "y", "k", "t", "e", "c")
                .filter(name -> !words.contains(name))
                .collect(Collectors.joining(",", " --ignore ", "")));
  }

  private static final String HEADER = "x,g,w,s,y,k,t,e,c";
  private static final String GROUPS = rows(HEADER, 240, DependentRowsTest::row);

  private static double number(Run run, String pointer) {
    return run.json().requiredAt(pointer).doubleValue();
  }

  /** From R: lm, vcovHC and vcovCL of the type HC1, and coxph with robust or cluster. */
  @ParameterizedTest
  @CsvSource({
    "--target y --fold-column g, clustered, 0.04309454338",
    "--target y --fold-column g --weights w, clustered, 0.04712674851",
    "--target y --weights w, sandwich, 0.05747441699",
    "--target y --weights w --fold-column g --errors classical, least-squares, 0.04963643622",
    "--target k --fold-column g, clustered, 0.03513553398",
    "--target t --event e --strata s --weights w --fold-column g, clustered, 0.02283360793",
    "--target t --event e --weights w, sandwich, 0.02418956197",
    "--target t --event e --loss cox:ties=breslow --errors sandwich, sandwich, 0.02094106434"
  })
  void errorsAreThoseOfR(String flags, String method, double error) {
    Run run = fitted(GROUPS, flags + " --penalty none --intervals");
    assertThat(run.json().requiredAt("/standardErrors/method").asString()).isEqualTo(method);
    assertThat(number(run, "/standardErrors/coefficients/x")).isCloseTo(error, CLOSE);
    assertThat(number(run, "/intervals/coefficients/x/standardError")).isCloseTo(error, CLOSE);
  }

  @Test
  void sleepstudyHasRsErrorOnSeventeenDegreesOfFreedom() {
    Run run =
        fit(
            ReferenceRow.dataSet("sleepstudy.csv"),
            "--target Reaction --fold-column Subject --penalty none --intervals");
    assertThat(number(run, "/standardErrors/coefficients/Days")).isCloseTo(1.550125, within(1e-6));
    assertThat(number(run, "/intervals/coefficients/Days/high"))
        .isCloseTo(10.46729 + 2.109816 * 1.550125, within(1e-5));
  }

  @Test
  void hardSurvivalFilesAgreeWithCoxph() {
    String flags = "--target t --event e --penalty none";
    Run weighted = fit(ReferenceRow.dataSet("hard/cox-weights.csv"), flags + " --weights w");
    assertThat(number(weighted, "/standardErrors/coefficients/treated"))
        .isCloseTo(0.0833, within(1e-4));
    assertThat(number(fit(ReferenceRow.dataSet("hard/cox-ties.csv"), flags), "/coefficients/x"))
        .isCloseTo(-2.024253, within(1e-6));
  }

  @Test
  void timesThatDifferByRoundOffAreOneTime() {
    String flags = "--event e --penalty none";
    Run exact =
        fit(rows("x,y,e", 40, i -> i % 7 + "," + i % 4 / 10.0 + "," + Math.min(1, i % 5)), flags);
    double survival =
        predict("x|1", "--times 0.2")
            .json()
            .requiredAt("/0/survival")
            .valueStream()
            .findFirst()
            .orElseThrow()
            .doubleValue();
    Run rounded =
        fit(
            rows(
                "x,y,e",
                40,
                i ->
                    i % 7
                        + ","
                        + Math.abs(0.1 * i + i % 4 / 10.0 - i / 10.0)
                        + ","
                        + Math.min(1, i % 5)),
            flags);
    for (String key : List.of("/coefficients/x", "/concordance")) {
      assertThat(number(rounded, key)).isCloseTo(number(exact, key), CLOSE);
    }
    assertThat(
            predict("x|1", "--times 0.199999999999")
                .json()
                .requiredAt("/0/survival")
                .valueStream()
                .findFirst()
                .orElseThrow()
                .doubleValue())
        .isCloseTo(survival, CLOSE);
    Run seconds =
        fit(
            rows(
                "x,y,e", 40, i -> i % 7 + "," + (1_700_000_000 + i % 4) + "," + Math.min(1, i % 5)),
            flags);
    assertThat(number(seconds, "/coefficients/x"))
        .isCloseTo(number(exact, "/coefficients/x"), CLOSE);
  }

  /** Four copies of a row, in one group, say no more than the row does. */
  @ParameterizedTest
  @CsvSource({
    "--target y --lambda 0.1, x",
    "--target y --target t --lambda 0.1, t:x",
    "--target y --target t --penalty none, t:x",
    "--target c --loss multinomial --lambda 0.1, 2:x",
    "--target c --loss multinomial --penalty none, 2:x",
    "--target t --event e --loss cox:ties=breslow --lambda 0.1, x"
  })
  void copiesInAGroupAddNothing(String flags, String term) {
    String pointer = "/intervals/coefficients/" + term + "/standardError";
    Run once =
        fitted(
            rows(HEADER, 60, i -> row(3 * i)),
            flags.replace("--lambda 0.1", "--penalty none") + " --errors sandwich --intervals");
    Run copied =
        fitted(rows(HEADER, 240, i -> row(i / 4 * 3)), flags + " --intervals --fold-column g");
    assertThat(number(copied, pointer)).isCloseTo(number(once, pointer), withinPercentage(10));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--target y --lambda 0.1",
        "--target k --lambda 0.1",
        "--target c --loss multinomial --penalty none"
      })
  void theUnitOfTheWeightsDoesNotMatter(String flags) {
    List<Double> errors =
        Stream.of(GROUPS, GROUPS.replaceAll("(\\|\\d+,\\d+,\\d+)", "$1e-3"))
            .map(data -> fitted(data, flags + " --weights w --intervals").json())
            .map(json -> json.requiredAt("/intervals/coefficients").findValue("standardError"))
            .map(JsonNode::doubleValue)
            .toList();
    assertThat(errors.get(0)).isCloseTo(errors.get(1), withinPercentage(0.01));
  }

  @Test
  void aClassKeepsItsOwnIntervalsWhereAnotherStartsWithItsLabel() {
    List<String> labels = List.of("a", "b", "b:c");
    Path data = file("labels.csv", rows("x,c", 60, i -> i % 7 + "," + labels.get(i % 3)));
    String table =
        Run.of(
                "fit",
                data.toString(),
                "--target=c",
                "--loss=multinomial",
                "--penalty=none",
                "--intervals",
                "--format=csv")
            .out();
    assertThat(table.lines().filter(line -> line.startsWith("b,")))
        .map(line -> line.split(",", -1)[1])
        .containsExactly("(intercept)", "x");
  }

  /** The first input has the effect 1. The others have none, and move as the noise does. */
  private Path simulated(long seed, int units, int size, int nulls, double memory) {
    Random random = new Random(seed);
    double[][] series = new double[units][];
    for (int unit = 0; unit < units; unit++) {
      double[] steps = Vectors.gaussian(nulls + 1, random);
      series[unit] = unit == 0 ? steps : Vectors.plus(steps, memory, series[unit - 1]);
    }
    return file(
        "simulated.csv",
        rows(
            IntStream.range(0, nulls)
                .mapToObj(j -> "n" + j)
                .collect(Collectors.joining(",", "x,", ",unit,y")),
            units * size,
            i -> {
              double[] own = series[i / size];
              double x = random.nextGaussian();
              return IntStream.range(0, nulls)
                      .mapToObj(j -> own[j] + ",")
                      .collect(Collectors.joining("", x + ",", ""))
                  + i / size
                  + ","
                  + (x + (memory > 0 ? 0.2 : 1.5) * own[nulls] + random.nextGaussian());
            }));
  }

  /** The level of the nulls is measured in the module algorithms, over many trials. */
  @ParameterizedTest
  @CsvSource({
    "--fold-column unit --penalty none, 50, 10, 39, 0",
    "--fold-column unit --lambda 1, 50, 10, 39, 0",
    "--time-column unit --penalty none, 730, 1, 4, 1",
    "--time-column unit --lambda 1, 730, 1, 4, 1"
  })
  void onlyTheSignalIsDiscovered(String flags, int units, int size, int nulls, double memory) {
    Path data = simulated(5, units, size, nulls, memory);
    assertThat(discoveries(data, flags)).containsExactly("x");
    assertThat(discoveries(data, "--ignore unit --penalty none --errors classical"))
        .hasSizeGreaterThan(1 + nulls / 4);
  }

  private List<String> discoveries(Path data, String flags) {
    JsonNode found =
        fit(data, "--target y --intervals " + flags).json().requiredAt("/intervals/coefficients");
    return found.propertyNames().stream()
        .filter(name -> found.required(name).required("adjustedP").doubleValue() < 0.05)
        .toList();
  }

  @Test
  void fewGroupsGiveWideIntervalsAndSaySo() {
    Run run =
        fit(
            simulated(1, 5, 40, 1, 0),
            "--target y --fold-column unit --ignore n0 --penalty none --intervals");
    JsonNode x = run.json().requiredAt("/intervals/coefficients/x");
    // Student's quantile on 4 degrees of freedom.
    assertThat(
            (x.required("high").doubleValue() - x.required("estimate").doubleValue())
                / x.required("standardError").doubleValue())
        .isCloseTo(2.776445, within(1e-6));
    assertThat(run.err()).contains("only 5 groups", "leave out --fold-column");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--fold-column unit --penalty none",
        "--fold-column unit --unpenalized n0,n1,n2",
        "--time-column unit --penalty none"
      })
  void inputsThatUseUpTheGroupsHaveNoInterval(String flags) {
    Run run = fit(simulated(1, 4, 30, 3, 0), "--target y --intervals " + flags);
    assertThat(run.json().requiredAt("/intervals/coefficients").propertyNames())
        .containsExactly("x");
    assertThat(run.err()).contains("no standard error or interval for n0, n1, n2");
  }

  @Test
  void moreColumnsThanRowsHaveNoForecast() {
    JsonNode json = fit(simulated(1, 30, 1, 60, 0), "--target y --ignore unit").json();
    assertThat(json.required("forecast").isNull()).isTrue();
    assertThat(json.required("forecastReason").asString()).contains("more columns than rows");
  }
}
