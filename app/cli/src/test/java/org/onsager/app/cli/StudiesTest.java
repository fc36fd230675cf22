package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Start times, ordered classes and tests of whole terms. The outside values are R's. */
class StudiesTest extends CommandFixture {
  private static final String HOUSING =
      "--target Sat --counts Freq --loss ordinal --order Sat=Low,Medium,High --order Cont=Low,High"
          + " ";

  private JsonNode fitted(String name, String flags) {
    return fit(ReferenceRow.dataSet(name), flags).json();
  }

  private static void assertNear(JsonNode json, String path, double expected, double tolerance) {
    assertThat(json.requiredAt(path).doubleValue()).as(path).isCloseTo(expected, within(tolerance));
  }

  @ParameterizedTest
  @CsvSource({
    "--fold-column id,0.01389189",
    "--ignore id,0.01389189",
    "'',0.01389189",
    "--fold-column id --errors classical,0.01371412"
  })
  void coxWithStartTimesIsClusteredByItsSubjects(String flags, double error) {
    JsonNode fit =
        fitted("heart.csv", "--target stop --event event --start start --penalty none " + flags);

    assertNear(fit, "/coefficients/age", 0.02716664, 1e-8);
    assertNear(fit, "/standardErrors/coefficients/age", error, 1e-8);
  }

  @Test
  void clusteredErrorsHaveTheUsualFactor() {
    JsonNode fit =
        fitted("sleepstudy.csv", "--target Reaction --fold-column Subject --penalty none");

    assertNear(fit, "/coefficients/Days", 10.46729, 1e-5);
    assertNear(fit, "/standardErrors/coefficients/Days", 1.550125, 1e-6);
  }

  @Test
  void hazardsAndWholeTermsAreTested() {
    Run run =
        fit(
            ReferenceRow.dataSet("veteran.csv"),
            "--target time --event status --penalty none --intervals");

    assertNear(run.json(), "/proportionalHazards/karno/statistic", 12.9352, 1e-4);
    assertNear(run.json(), "/proportionalHazards/(all)/statistic", 34.55249, 1e-5);
    assertNear(run.json(), "/termTests/celltype/statistic", 18.1444, 1e-4);
    assertNear(run.json(), "/termTests/celltype/degreesOfFreedom", 3, 0);
    assertThat(run.err()).contains("not proportional", "'karno'");
  }

  @Test
  void proportionalOddsAreThoseOfPolr() {
    JsonNode fit =
        fitted("housing.csv", HOUSING + "--penalty none --order Infl=Low --order Type=Tower");

    assertNear(fit, "/coefficients/Cont=High", 0.360284, 1e-6);
    assertNear(fit, "/objective", 1.034845, 1e-6);
    assertNear(
        run("--format json", "evaluate", model(), ReferenceRow.dataSet("housing.csv")).json(),
        "/metrics/loss",
        1.034845,
        1e-6);
  }

  private static String classes(int seed, int count, int classes) {
    SplittableRandom random = new SplittableRandom(seed);
    return rows(
        "x,g,w,y",
        count,
        i -> {
          double x = random.nextGaussian();
          double u = random.nextDouble();
          double z = x + (i % 3 == 1 ? 1 : 0) + Math.log(u / (1 - u));
          return x
              + ",g"
              + i % 3
              + ","
              + (1 + i % 4)
              + ","
              + (int) Math.max(0, Math.min(classes - 1, Math.floor(z + classes / 2.0)));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"--ignore w", "--weights w"})
  void twoOrderedClassesAreALogisticModel(String weights) {
    JsonNode logistic = fit(classes(1, 300, 2), "--penalty none --intervals " + weights).json();
    JsonNode ordinal =
        fit(classes(1, 300, 2), "--penalty none --intervals --loss ordinal " + weights).json();

    assertNear(ordinal, "/thresholds/0|1", -logistic.get("intercept").doubleValue(), 1e-7);
    assertNear(ordinal, "/coefficients/x", logistic.at("/coefficients/x").doubleValue(), 1e-7);
    // The two sandwiches differ in counting the intercept among 300 rows.
    assertThat(ordinal.at("/termTests/g/statistic").doubleValue())
        .isCloseTo(logistic.at("/termTests/g/statistic").doubleValue(), withinPercentage(0.5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--tune cv", "--additive", "--penalty ridge --nested 3"})
  void aTunedOrdinalFitKnowsItsRisk(String flags) {
    JsonNode fit =
        fit(
                classes(2, 1500, 5),
                "--loss ordinal --ignore w --test "
                    + file("test.csv", classes(3, 6000, 5))
                    + " --report "
                    + folder.resolve("page.html")
                    + " "
                    + flags)
            .json();

    assertNear(
        fit,
        "/test/metrics/loss",
        fit.at("/risk/value").doubleValue(),
        3 * fit.at("/risk/standardError").doubleValue());
    assertThat(fit.at("/test/metrics/loss").doubleValue())
        .isLessThan(fit.at("/test/baseline/loss").doubleValue() - 0.1);
  }

  /**
   * Hazards of exp(x), or with an effect that turns round half-way, cut into spells at so many
   * whole times.
   */
  private static String spells(int cuts, boolean turns) {
    SplittableRandom random = new SplittableRandom(4);
    return rows(
        "id,x,v,from,y,died",
        400,
        i -> {
          double x = random.nextGaussian();
          double v = random.nextGaussian();
          double wait = random.nextExponential();
          double first = 0.3 * Math.exp(x);
          double death =
              Math.ceil(
                      10
                          * (wait < 2 * first || !turns
                              ? wait / first
                              : 2 + (wait - 2 * first) / (0.3 * Math.exp(-x))))
                  / 10;
          double end = Math.min(death, 8);
          return IntStream.rangeClosed(0, cuts)
              .filter(k -> k < end)
              .mapToObj(
                  k -> {
                    double to = k == cuts ? end : Math.min(end, k + 1);
                    return i + "," + x + "," + v + "," + k + "," + to + "," + (to == death ? 1 : 0);
                  })
              .collect(Collectors.joining("|"));
        });
  }

  @Test
  void cuttingTheFollowUpIntoSpellsChangesNothing() {
    JsonNode whole =
        fit(spells(0, false), "--event died --ignore id,from --penalty none --errors sandwich")
            .json();
    JsonNode cut = fit(spells(5, false), "--event died --start from --penalty none").json();

    for (String path :
        List.of(
            "/coefficients/x",
            "/standardErrors/coefficients/x",
            "/concordance",
            "/proportionalHazards/x/statistic",
            "/events")) {
      assertNear(cut, path, whole.requiredAt(path).doubleValue(), 1e-6);
    }
    assertThat(cut.at("/standardErrors/method").stringValue()).isEqualTo("clustered");
    run("--horizon 2", "evaluate", model(), folder.resolve("data.csv"))
        .refused("--horizon", "start late");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--additive"})
  void everyKindOfFitTellsOfHazardsThatAreNotProportional(String flags) {
    assertThat(fit(spells(3, true), "--event died --start from " + flags).succeeded().err())
        .contains("not proportional", "'x'");
    assertThat(fit(spells(3, false), "--event died --start from " + flags).succeeded().err())
        .isEmpty();
  }

  /** Under least squares Wald's test is the F test of the two nested fits. */
  @Test
  void aSplineIsTestedAsAWhole() {
    SplittableRandom random = new SplittableRandom(5);
    String data =
        rows(
            "x,v,y", 80, i -> i + "," + i % 7 + "," + (Math.sin(i / 12.0) + random.nextGaussian()));
    double without = fit(data, "--penalty none --ignore x").json().get("objective").doubleValue();
    JsonNode fit = fit(data, "--penalty none --expand spline(x,4) --intervals").json();
    double with = fit.get("objective").doubleValue();
    JsonNode test = fit.get("termTests").valueStream().findFirst().orElseThrow();

    assertNear(test, "/degreesOfFreedom", 4, 0);
    assertNear(test, "/statistic", (without - with) / (with / (80 - 6)), 1e-6);
  }

  @Test
  void underAPenaltyATermWithNoEffectIsSeldomSignificant() {
    SplittableRandom random = new SplittableRandom(6);
    String names =
        IntStream.range(0, 40).mapToObj(j -> "g" + j + ",").collect(Collectors.joining());
    String data =
        rows(
            names + "y",
            400,
            i -> {
              int[] levels = random.ints(40, 0, 4).toArray();
              return Arrays.stream(levels)
                      .mapToObj(level -> "l" + level + ",")
                      .collect(Collectors.joining())
                  + (levels[0] / 2.0 + random.nextGaussian());
            });
    JsonNode tests = fit(data, "--intervals").json().get("termTests");

    assertThat(tests.at("/g0/p").doubleValue()).isLessThan(1e-10);
    assertThat(
            tests
                .valueStream()
                .skip(1)
                .mapToDouble(test -> test.get("statistic").doubleValue())
                .average()
                .orElseThrow())
        .isBetween(2.0, 4.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "x,s,y,e|1,0,2,1|2,5,3,1|3,0,4,0; --event e --start s --lambda 1; row 2, is not before",
        "x,y|1,lo|2,mid|3,hi|4,lo; --loss ordinal; order is not known, --order y=",
        "x,y|1,lo|2,mid|3,hi|4,lo; --loss ordinal --order y=lo,hi; leaves out, mid",
        "x,y|1,lo|2,mid|3,hi|4,lo; --loss ordinal --order y=lo,mdi,hi; mdi, mid",
        "x,y|1,lo|2,mid|3,hi|4,lo; --order y=lo,lo; each level once, --order",
        "x,y|1,1|2,2|3,3|4,1; --loss ordinal --no-intercept; --no-intercept, ordinal"
      })
  void badInputGetsOneMessage(String data, String flags, String words) {
    fit(data, flags).refused(words.split(", ", -1));
  }
}
