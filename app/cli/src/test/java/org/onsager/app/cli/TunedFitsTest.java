package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tuning through the command line, against closed forms and separate fits. */
class TunedFitsTest extends CommandFixture {
  private static final Path DIABETES =
      Path.of(System.getProperty("onsager.root"), "examples/data/diabetes.csv");

  private List<String[]> path() throws IOException {
    return Files.readAllLines(folder.resolve("path.csv")).stream()
        .map(line -> line.split(",", -1))
        .toList();
  }

  private String pathFlag() {
    return " --path " + folder.resolve("path.csv");
  }

  private static double risk(Run run) {
    return run.json().required("risk").required("value").doubleValue();
  }

  @Test
  void choicesFollowThePathAndAreSolvedExactly() throws IOException {
    Run tuned = fit(DIABETES, "--target y --select 1se" + pathFlag());
    assertThat(Files.readString(model())).contains("\"select\": \"1se\"", "\"method\": \"alo\"");
    assertThat(predict(String.join("|", Files.readAllLines(DIABETES).subList(0, 2)), "").json())
        .hasSize(1);
    List<String[]> rows = path().subList(1, path().size());
    String[] best =
        Collections.min(rows, Comparator.comparingDouble(row -> Double.parseDouble(row[5])));
    double bar = Double.parseDouble(best[5]) + Double.parseDouble(best[6]);
    String[] near =
        rows.stream().filter(row -> Double.parseDouble(row[5]) <= bar).findFirst().orElseThrow();
    assertThat(tuned.number("lambdaMin")).isEqualTo(Double.parseDouble(best[0]));
    assertThat(tuned.number("lambda"))
        .isEqualTo(Double.parseDouble(near[0]))
        .isEqualTo(tuned.number("lambda1se"));
    assertThat(near[2]).isEqualTo("true");
    assertThat(run("--target y", "fit", DIABETES).out()).contains("(" + near[3] + " non-zero)");
    Run single = fit(DIABETES, "--target y --lambda " + near[0]);
    for (int j = 8; j < near.length; j++) {
      assertThat(Double.parseDouble(near[j]))
          .isCloseTo(single.coefficient(path().get(0)[j]), within(1e-5));
    }
    assertThat(single.json().has("risk") || single.json().has("standardErrors")).isFalse();
  }

  @Test
  void pathStartsAtTheWeightedLambdaMaxAndNamesStayText() throws IOException {
    fit("risk,=c,w,y|-1,1,2,0|-1,1,1,2|1,1,1,4|1,1,2,6", "--weights w" + pathFlag()).succeeded();
    assertThat(path().get(0)).endsWith("intercept", "coefficient:risk", "'=c");
    assertThat(Double.parseDouble(path().get(1)[0])).isCloseTo(7.0 / 3, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--lambda 0.1 --tune alo", "--lambda 7 --folds 3", "--lambda 1,2 --tune gcv", ""})
  void leaveOneOutRefitsTheIntercept(String flags) {
    assertThat(
            risk(
                fit(
                    "a,b,c,y|1,0,0,0|0,1,0,3|0,0,1,6",
                    "--penalty ridge --no-standardize " + flags)))
        .isCloseTo(13.5, within(1e-6));
  }

  @Test
  void twoPositivesAreSpreadOverFiveFolds() {
    String data =
        "x,y|"
            + IntStream.range(0, 20)
                .mapToObj(i -> i + "," + (i == 11 || i == 17 ? 1 : 0))
                .collect(Collectors.joining("|"));
    for (int seed = 0; seed < 4; seed++) {
      Run run = fit(data, "--folds 5 --lambda 0.01,0.1,1 --seed " + seed);
      assertThat(run.number("folds")).isEqualTo(5);
      assertThat(risk(run)).isBetween(0.1, 1.0);
    }
  }

  @Test
  void foldColumnHoldsGroupsOutAndIsNoInput() {
    Run run = fit("x,g,y|-1,a,0|1,a,2|-1,7,4|1,7,6", "--fold-column g --lambda 100");
    // Each group is predicted by the other's mean, and so missed by 3 and 5.
    assertThat(risk(run)).isCloseTo(17, CLOSE);
    assertThat(run.json().required("coefficients").propertyNames()).containsExactly("x");
    assertThat(column(predict("x|1", ""), "prediction")[0]).isCloseTo(3, CLOSE);
  }

  @Test
  void ratioIsTunedAndStored() throws IOException {
    String flags = "--target y --tune alo --lambda 1,3 --penalty elastic-net:l1-ratio=";
    double low = risk(fit(DIABETES, flags + "0.2"));
    double high = risk(fit(DIABETES, flags + "0.8"));
    assertThat(high).isLessThan(low);
    for (String grid : List.of("0.2,0.8", "0.2..0.8/3")) {
      assertThat(risk(fit(DIABETES, flags + grid))).isCloseTo(high, CLOSE);
      assertThat(Files.readString(model())).contains("\"penalty\": \"elastic-net:l1-ratio=0.8\"");
    }
  }

  @Test
  void kernelWidthIsTuned() {
    String wave =
        "x,y|"
            + IntStream.range(0, 40)
                .mapToObj(i -> i + "," + Math.sin(i / 2.0))
                .collect(Collectors.joining("|"));
    String flags = "--filter tikhonov --kernel gaussian:width=";
    Run tuned = fit(wave, flags + "0.001,0.3,100");
    assertThat(tuned.json().required("kernel").stringValue()).isEqualTo("gaussian:width=0.3");
    assertThat(risk(tuned)).isCloseTo(risk(fit(wave, flags + "0.3")), CLOSE);
  }

  @Test
  void unpenalisedFitHasClassicalErrors() {
    // The residuals are ±1, so σ² = 4/2, and Σx² = 4.
    assertThat(fit(D, "--penalty none").json().at("/standardErrors/coefficients/x").doubleValue())
        .isCloseTo(Math.sqrt(0.5), CLOSE);
    assertThat(run("--target y --penalty none", "fit", file("d.csv", D)).out())
        .containsPattern("standard error +t +p\n")
        .containsPattern("\nx +2 +2 +0.7071 +2.828 +0.11\n");
  }

  @Test
  void summaryRanksByStandardisedSize() {
    Path data = file("d.csv", "a,b,y|-1,-100,-4|1,-100,-2|-1,100,2|1,100,4");
    assertThat(
            run("--target y --penalty ridge --no-standardize --lambda 1e-9,1e-8", "fit", data)
                .succeeded()
                .out())
        .contains("the least risk of 2 values", "standard error")
        .containsPattern("\nb +0.03 +3\na +1 +1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "--tune alo --folds 2 # has no folds",
        "--penalty none --lambda 1,2 # no lambda to choose",
        "--filter nu --lambda 1,2 # not a grid",
        "--filter nu --tune cv # --tune belongs",
        "--select best # 1se",
        "--loss huber:delta=1,2 # not tuned",
        "--filter nu --kernel gaussian:width=1,2 --iterations 3 # estimates the error",
        "--lambda 1,-1 # zero or more",
        "--penalty elastic-net:l1-ratio=0.5,2 # l1-ratio",
        "--penalty elastic-net:l1-ratio=0..1/500 # coarser",
        "--multiclass --loss squared # two classes",
        "--multiclass --offset x # --offset"
      })
  void contradictionsGetOneMessage(String flags, String message) {
    fit(D, flags).refused(message);
  }
}
