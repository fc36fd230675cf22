package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Intervals and selection shares, through the command line. */
class SignificanceTest extends CommandFixture {
  /** The truth is y = 2a − b + 1.5·[g = q] + noise, and the other responses follow a alone. */
  private static String data(int count, boolean expanded) {
    Random random = new Random(5);
    return rows(
        "a,b,c,g,h,n,fold,y,z,class,time,event",
        count,
        i -> {
          double a = random.nextGaussian();
          double b = 10 + 3 * random.nextGaussian() + a;
          int times = 1 + i % 2;
          String line =
              Stream.of(
                      a,
                      b,
                      random.nextGaussian(),
                      "pqr".charAt(i % 3),
                      random.nextBoolean() ? "u" : "v",
                      times,
                      i % 5,
                      2 * a - b + (i % 3 == 1 ? 1.5 : 0) + random.nextGaussian(),
                      1000 * (a + random.nextGaussian()),
                      random.nextDouble() * (2 + Math.exp(a)) > 2
                          ? "k3"
                          : "k" + (1 + random.nextInt(2)),
                      -Math.log(random.nextDouble()) * Math.exp(-a),
                      i % 4 == 0 ? 0 : 1)
                  .map(String::valueOf)
                  .collect(Collectors.joining(","));
          return expanded && times == 2 ? line + "|" + line : line;
        });
  }

  /** Every column that the flags do not name is ignored, but for the inputs. */
  private static String only(String flags) {
    List<String> words = List.of(flags.split(" "));
    return flags
        + Stream.of("n", "fold", "y", "z", "class", "time", "event")
            .filter(name -> !words.contains(name))
            .collect(Collectors.joining(",", " --ignore ", ""));
  }

  private Run fitted(int count, String flags) {
    return fit(file("data.csv", data(count, false)), only(flags));
  }

  private static JsonNode intervals(Run run) {
    return run.json().requiredAt("/intervals/coefficients");
  }

  private static double value(JsonNode intervals, String name, String field) {
    return intervals.required(name).required(field).doubleValue();
  }

  /**
   * The slope is 0.8 with the error √0.12, on 3 degrees of freedom, where Student's law has a
   * closed form.
   */
  @Test
  void leastSquaresHasStudentsIntervals() {
    JsonNode json =
        fit("x,y|1,1|2,3|3,2|4,5|5,4", "--loss squared --penalty none --intervals --level 0.9")
            .json();
    JsonNode found = json.requiredAt("/intervals/coefficients");
    double angle = Math.atan(0.8 / Math.sqrt(0.12 * 3));
    assertThat(json.requiredAt("/intervals/method").asString()).isEqualTo("wald");
    assertThat(value(found, "x", "p"))
        .isCloseTo(1 - (2 * angle + Math.sin(2 * angle)) / Math.PI, CLOSE);
    assertThat(value(found, "x", "high")).isCloseTo(0.8 + 2.353363 * Math.sqrt(0.12), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--target y --penalty ridge --lambda 5",
        "--target y --lambda 1 --lower 0",
        "--target y --lambda 1 --no-intercept",
        "--target y --lambda 1 --expand a*g,g*h",
        "--target y --lambda 1 --unpenalized g --offset z",
        "--target y --target z --penalty group-lasso --lambda 1"
      })
  void debiasingTallLeastSquaresGivesTheUnpenalisedFit(String flags) {
    JsonNode debiased = intervals(fitted(90, flags + " --intervals"));
    JsonNode plain =
        intervals(
            fitted(
                90,
                flags.replaceAll(" --(penalty|lambda|lower|unpenalized) \\S+", "")
                    + " --penalty none --intervals"));
    assertThat(debiased.size()).isEqualTo(plain.size()).isGreaterThan(5);
    for (String name : debiased.propertyNames()) {
      String column = name.replaceAll(" vs .*", "");
      double error = value(plain, column, "standardError");
      assertThat(value(debiased, name, "estimate"))
          .as(name)
          .isCloseTo(value(plain, column, "estimate"), within(1e-5 * error));
      assertThat(value(debiased, name, "standardError") / error).as(name).isBetween(0.9, 1.4);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--target time --event event, g=q vs p",
    "--target class --loss multinomial, k3:g=q vs p",
    "--target event, h=v vs u"
  })
  void debiasingOtherTallFitsComesCloseToTheLikelihoodsEstimate(String flags, String contrast) {
    JsonNode debiased = intervals(fitted(240, flags + " --lambda 0.1 --intervals"));
    JsonNode plain = intervals(fitted(240, flags + " --penalty none --intervals"));
    assertThat(debiased.propertyNames()).contains(contrast).hasSize(plain.size());
    for (String name : debiased.propertyNames()) {
      String column = name.replaceAll(" vs .*", "");
      double error = value(plain, column, "standardError");
      assertThat(value(debiased, name, "estimate"))
          .as(name)
          .isCloseTo(value(plain, column, "estimate"), within(0.2 * error));
      assertThat(value(debiased, name, "standardError"))
          .as(name)
          .isCloseTo(error, withinPercentage(20));
    }
  }

  @Test
  void countedRowsAreRepeatedRows() {
    String flags = "--target y --lambda 0.1 --intervals a,G";
    JsonNode counted = intervals(fitted(60, flags + " --counts n"));
    JsonNode repeated = intervals(fit(file("long.csv", data(60, true)), only(flags)));
    assertThat(counted.propertyNames()).containsExactly("a", "g=q vs p", "g=r vs p");
    for (String field : SignificanceOutput.FIELDS) {
      assertThat(value(counted, "g=r vs p", field))
          .isCloseTo(value(repeated, "g=r vs p", field), within(1e-5));
    }
  }

  /**
   * For a table of two by two, the first-order correction of each log-odds is (P − ½)/(nP(1 − P)).
   */
  @Test
  void smallLogisticFitsAreCorrected() {
    Run run = fit("x,y,n|0,0,7|0,1,3|1,0,3|1,1,7", "--counts n --penalty none --intervals");
    assertThat(run.json().requiredAt("/intervals/method").asString()).isEqualTo("corrected");
    assertThat(value(intervals(run), "x", "estimate"))
        .isCloseTo(2 * (Math.log(7.0 / 3) - 0.2 / 2.1), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 60})
  void duplicatedAndConstantColumnsHaveNoInterval(int count) {
    Random random = new Random(1);
    Run run =
        fit(
            rows(
                "a,copy,flat,b,y",
                count,
                i ->
                    i
                        + ","
                        + 2 * i
                        + ",1,"
                        + random.nextGaussian()
                        + ","
                        + (i + random.nextGaussian())),
            "--lambda 0.1 --intervals");
    assertThat(intervals(run).propertyNames()).containsExactly("b");
    assertThat(run.err()).contains("no interval for a, copy");
  }

  @Test
  void separatedClassesGetANotice() {
    Run run =
        fit(rows("x,y", 20, i -> (i < 10 ? i : i + 20) + "," + i / 10), "--lambda 0.1 --intervals");
    assertThat(value(intervals(run), "x", "low")).isPositive();
    assertThat(run.err()).contains("separate the classes");
  }

  @Test
  void halvesSelectSignalsAndFollowTheSeed() {
    String flags = "--target y --lambda 0.3 --stability 20";
    JsonNode shares = fitted(90, flags).json().required("stability");
    assertThat(shares.required("a").doubleValue()).isEqualTo(1);
    assertThat(shares.required("c").doubleValue()).isLessThan(0.3);
    assertThat(fitted(90, flags).json().required("stability")).isEqualTo(shares);
    JsonNode loose =
        fitted(90, "--target class --loss multinomial --lambda 0.06 --stability 10")
            .json()
            .required("stability");
    assertThat(loose.required("h=u")).isEqualTo(loose.required("h=v"));
    assertThat(loose.required("a").doubleValue()).isEqualTo(1);
  }

  /** Only the rows of one fold have a slope, and each pair of halves has that fold once. */
  @Test
  void halvesKeepFoldsWhole() {
    String data = rows("x,f,y", 40, i -> i % 5 + "," + i / 10 + "," + (i < 10 ? 10 * (i % 5) : 0));
    assertThat(
            fit(data, "--loss squared --fold-column f --lambda 0.1 --stability 8")
                .json()
                .requiredAt("/stability/x")
                .doubleValue())
        .isEqualTo(0.5);
  }

  @Test
  void tablesShowBoth() {
    Path file = file("data.csv", data(90, false));
    String flags = only("--target y --lambda 0.3 --intervals --stability 4");
    long significant =
        intervals(fit(file, flags))
            .valueStream()
            .filter(each -> each.required("adjustedP").doubleValue() <= 0.05)
            .count();
    assertThat(run(flags, "fit", file).succeeded().out())
        .contains("Intervals  95%, debiased; " + significant + " of 6", "Stability");
    assertThat(run(flags + " --format csv", "fit", file).succeeded().out().lines())
        .startsWith("term,coefficient,estimate,standardError,low,high,p,adjustedP,stability")
        .anyMatch(line -> line.startsWith("g=q vs p,,1."))
        .allMatch(line -> line.split(",", -1).length == 9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--intervals --loss absolute; has a kink",
        "--intervals --level 95; between 0 and 1",
        "--intervals d; Unknown input column 'd'",
        "--intervals g=p; reference level",
        "--intervals --penalty none --lower 0; rests on a bound",
        "--stability 1; 2 or more",
        "--stability 10 --penalty ridge; 'ridge' keeps them all",
        "--stability 10 --lambda 0; no penalty"
      })
  void whatCannotBeAnsweredIsRefused(String flags, String words) {
    fitted(30, "--target y --quiet " + flags).refused(words);
  }

  @Test
  void wideSurvivalDataAreRefused() {
    fitted(5, "--target time --event event --lambda 1 --quiet --intervals")
        .refused("as many rows as columns");
  }

  @Test
  void tooManyColumnsAreRefusedUnlessNamed() {
    Path wide = file("wide.libsvm", rows("0 100000:1", 200, i -> i + " " + (i + 1) + ":1"));
    fit(wide, "--lambda 1 --intervals").refused("too long", "--intervals 1,2");
  }
}
