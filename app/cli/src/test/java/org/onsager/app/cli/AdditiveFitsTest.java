package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.scorer.Scorer;
import tools.jackson.databind.JsonNode;

/** fit --additive through the command line: its model file, its settings and its refusals. */
class AdditiveFitsTest extends CommandFixture {
  private static final String HEADER = "x,z,g,day,n,y";

  /**
   * The inputs z and g have gaps. The mean has a wave, a pair, a weekend and a value for a missing
   * z.
   */
  static String table(int count, long seed, BiFunction<Double, Random, Object> label) {
    Random random = new Random(seed);
    return rows(
        HEADER,
        count,
        i -> {
          double x = 4 * random.nextDouble() - 2;
          double z = random.nextGaussian();
          int g = random.nextInt(4);
          LocalDate day = LocalDate.of(2024, 1, 1).plusDays(random.nextInt(300));
          double link =
              Math.sin(2 * x)
                  + (i % 9 == 0 ? 1 : 0.5 * z)
                  + (g == 1 ? x : 0)
                  + (day.getDayOfWeek().getValue() > 5 ? 1 : 0);
          return x
              + ","
              + (i % 9 == 0 ? "" : z)
              + ","
              + (g == 3 ? "" : "g" + g)
              + ","
              + day
              + ","
              + (1 + i % 3)
              + ","
              + label.apply(link, random);
        });
  }

  static String quantities(int count, long seed) {
    return table(count, seed, (link, random) -> link + 0.3 * random.nextGaussian());
  }

  private static List<String> names(JsonNode result) {
    return result.get("terms").valueStream().map(term -> term.get("name").asString()).toList();
  }

  @Test
  void theSavedModelPredictsAndExplainsAsTheFitDid() throws IOException {
    String fresh = quantities(1000, 2);
    JsonNode result =
        fit(quantities(1000, 1), "--additive --test " + file("test.csv", fresh)).json();
    assertThat(names(result).subList(0, 4))
        .containsExactlyInAnyOrder("x", "z", "x*g", "weekday(day)");
    assertThat(result.at("/risk/value").doubleValue())
        .isCloseTo(result.get("testError").doubleValue(), withinPercentage(15))
        .isLessThan(0.11);
    assertThat(
            run("", "evaluate", model(), folder.resolve("test.csv"), "--format", "json")
                .json()
                .at("/metrics/mse")
                .doubleValue())
        .isCloseTo(result.get("testError").doubleValue(), within(1e-12));
    assertThat(run("", "show", model(), "--format", "json").json().get("terms"))
        .isEqualTo(result.get("terms"));

    JsonNode rows = predict(fresh, "--explain --interval 0.9").json();
    Scorer scorer = Scorer.load(model());
    String[] lines = fresh.split("\\|", -1);
    int covered = 0;
    for (int i = 0; i < 1000; i++) {
      JsonNode row = rows.get(i);
      String[] cells = lines[i + 1].split(",", -1);
      double link = row.get("link").doubleValue();
      assertThat(
              scorer
                  .predict(
                      Map.of(
                          "x", cells[0], "z", cells[1], "g", cells[2], "day", cells[3], "n",
                          cells[4]))
                  .value())
          .isCloseTo(link, within(1e-12));
      assertThat(
              row.get("base").doubleValue()
                  + row.get("explain").valueStream().mapToDouble(JsonNode::doubleValue).sum())
          .isCloseTo(link, within(1e-12));
      double label = Double.parseDouble(cells[5]);
      covered +=
          row.get("low").doubleValue() <= label && label <= row.get("high").doubleValue() ? 1 : 0;
    }
    assertThat(covered).isBetween(865, 935);
  }

  @Test
  void anUnknownLevelIsTheAverageOfTheKnownOnes() {
    fit(
            rows(
                "x,g,y",
                400,
                i -> i * 7 % 19 + ",g" + i % 2 + "," + (i % 2 * (i * 7 % 19) + i % 3)),
            "--additive")
        .succeeded();
    double[] links = column(predict("x,g|15,g0|15,g1|15,new", ""), "link");
    assertThat(links[1] - links[0]).isCloseTo(15, within(0.5));
    assertThat(links[2]).isCloseTo((links[0] + links[1]) / 2, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--weights n",
        "--counts n",
        "--offset n",
        "--missing drop",
        "--missing mean",
        "--time-column day",
        "--fold-column day",
        "--folds 3 --nested 2",
        "--loss huber:delta=auto --pairs 1",
        "--steps --monotone z=up",
        "--linear Z --monotone z=up --metric mae"
      })
  void worksWithOtherSettings(String flags) {
    String data = quantities(500, 4);
    assertThat(names(fit(data, "--additive " + flags).json()).subList(0, 5))
        .contains("x", "z", "x*g");
    predict(quantities(20, 5), "--missing drop").succeeded();
    assertThat(run("", "show", model()).succeeded().out()).contains("x*g");
  }

  @Test
  void datesWithGapsAndNoTimesHaveNoHour() {
    String gaps = quantities(300, 1).replaceAll("2024-..-1.", "");
    assertThat(names(fit(gaps, "--additive --pairs 0").json()))
        .containsExactlyInAnyOrder("x", "z", "g", "day", "weekday(day)", "n");
  }

  @Test
  void moreInputsThanRowsAreLeftToTheLasso() {
    fit("a,b,c,d,y|1,2,3,4,1.5|2,1,5,3,2|4,4,1,0,7", "--additive").refused("4 inputs", "lasso");
  }

  @Test
  void fitsClassesAndTimes() {
    String two = table(800, 6, (link, random) -> link + random.nextGaussian() > 1 ? "yes" : "no");
    assertThat(
            fit(two, "--additive --metric auc --class-weights balanced --threshold 0.4")
                .json()
                .at("/risk/value")
                .doubleValue())
        .isBetween(0.8, 0.92);
    String three =
        table(
            800,
            7,
            (link, random) ->
                "c" + Math.max(0, Math.min(2, Math.round(link + 0.3 * random.nextGaussian()))));
    assertThat(fit(three, "--additive").json().at("/risk/value").doubleValue()).isLessThan(0.5);
    assertThat(predict(three, "--explain").json().get(0).get("explain").propertyNames())
        .contains("x*g");
    String times = table(800, 8, (link, random) -> -Math.log(random.nextDouble()) / Math.exp(link));
    assertThat(fit(times, "--additive --event n --positive 1").number("concordance"))
        .isGreaterThan(0.7);
    assertThat(predict(times, "--times 1").json().get(0).has("survival")).isTrue();
  }

  /** The inputs name each patient, whose own effect says nothing of the next one. */
  @Test
  void rowsThatShareTheirNoiseAreNotTakenForMore() {
    IntFunction<String> patients =
        seed ->
            rows(
                "patient,a,b,c,d,e,y",
                500,
                i -> {
                  Random own = new Random(1000L * seed + i / 10);
                  own.nextLong();
                  return "p"
                      + i / 10
                      + own.doubles(5).mapToObj(value -> "," + value).collect(Collectors.joining())
                      + ","
                      + (1.5 * own.nextGaussian() + i * 7 % 10 / 3.0);
                });
    JsonNode result =
        fit(
                patients.apply(1),
                "--additive --ignore patient --test " + file("test.csv", patients.apply(2)))
            .json();
    assertThat(result.at("/risk/reason").asString()).contains("'patient'");
    JsonNode naive =
        fit(
                patients.apply(1),
                "--additive --ignore patient --tune cv --test " + folder.resolve("test.csv"))
            .json();
    double error = result.get("testError").doubleValue();
    assertThat(error).isLessThan(0.8 * naive.get("testError").doubleValue());
    assertThat(result.at("/risk/value").doubleValue())
        .isCloseTo(error, within(result.at("/risk/standardError").doubleValue()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "--additive --lambda 1; --lambda cannot be combined with --additive",
        "--additive --penalty ridge; --penalty cannot be combined with --additive",
        "--additive --filter nu; --filter cannot be combined with --additive",
        "--additive --expand x*z; --expand cannot be combined with --additive",
        "--additive --intervals; --intervals cannot be combined with --additive",
        "--additive --tune alo; --tune alo cannot be combined with --additive",
        "--additive --target n; --additive cannot be combined with a second --target",
        "--additive --loss quantile; needs a smooth loss",
        "--additive --path p.csv; --path cannot be combined with --additive",
        "--additive --pairs -1; --pairs takes 0 or more",
        "--additive --monotone x; age=up",
        "--additive --monotone g=up; 'g' is a category",
        "--additive --monotone x=up,x=down; twice",
        "--additive --linear w; In --linear",
        "--monotone x=up; --monotone needs --additive",
        "--steps; --steps needs --additive"
      })
  void whatCannotBeCombinedIsRefusedByName(String flags, String words) {
    fit(quantities(60, 1), flags).refused(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "\"values\": \\[; \"values\": [1,; numbers",
        "\"input\": \"x\"; \"input\": \"w\"; input",
        "\"coded\": true; \"coded\": false; coded"
      },
      quoteCharacter = '`')
  void aDamagedTableIsRefused(String pattern, String damage, String words) throws IOException {
    fit(quantities(100, 1), "--additive").succeeded();
    Files.writeString(model(), Files.readString(model()).replaceFirst(pattern, damage));
    predict(quantities(2, 1), "").refused(words);
  }

  @Test
  void aPlainFitPointsToItOnlyWhereItHelps() {
    String curved = quantities(1500, 1);
    JsonNode plain = fit(curved, "").json();
    assertThat(plain.get("additiveRisk").doubleValue())
        .isBetween(
            fit(curved, "--additive").json().at("/risk/value").doubleValue(),
            0.6 * plain.at("/risk/value").doubleValue());
    assertThat(run("", "fit", folder.resolve("data.csv"), "--target", "y").out().lines().limit(3))
        .last()
        .asString()
        .contains("--additive");

    Random random = new Random(1);
    for (int trial = 0; trial < 5; trial++) {
      Path straight =
          file(
              "data.csv",
              rows(
                  "a,b,c,y",
                  600,
                  i -> {
                    double[] x = random.doubles(3).toArray();
                    return x[0]
                        + ","
                        + x[1]
                        + ","
                        + x[2]
                        + ","
                        + (4 * x[0] - x[1] + random.nextGaussian());
                  }));
      assertThat(run("", "fit", straight, "--target", "y").succeeded().out())
          .doesNotContain("--additive");
    }
    assertThat(
            fit(curved, "--loss quantile --lambda 0.1 --tune cv")
                .json()
                .get("additiveRisk")
                .isNull())
        .isTrue();
    assertThat(fit(curved, "--lambda 0.1").json().has("additiveRisk")).isFalse();
  }
}
