package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * The gamma, Tweedie, negative binomial, probit and binomial models, against R and against refits.
 */
class LikelihoodsTest extends CommandFixture {
  private static final Path DATA = ReferenceRow.FOLDER.resolve("likelihoods/data.csv");
  private static final List<ReferenceRow> ROWS = ReferenceRow.read("likelihoods/data.csv");

  static List<ReferenceRow> glm() {
    return ReferenceRow.read("likelihoods/glm.csv");
  }

  static List<ReferenceRow> glmnet() {
    return ReferenceRow.read("likelihoods/glmnet.csv");
  }

  /** Each loss with every parameter given. */
  static Stream<ReferenceRow> losses() {
    return glmnet().stream().filter(call -> call.text("exposure").isEmpty());
  }

  /** Fits the target to x1 to x3, with the options that R had. */
  private Run fit(ReferenceRow call, String flags) {
    String ignored =
        ROWS.get(0).cells().keySet().stream()
            .filter(name -> !name.startsWith("x"))
            .filter(
                name ->
                    Stream.of("target", "weights", "exposure")
                        .map(call::text)
                        .noneMatch(name::equals))
            .collect(Collectors.joining(","));
    String roles =
        Stream.of("loss", "target", "weights", "exposure")
            .filter(role -> !call.text(role).isEmpty())
            .map(role -> " --" + role + " " + call.text(role))
            .collect(Collectors.joining());
    return fit(DATA, flags + roles + " --ignore " + ignored);
  }

  private static void assertTerms(JsonNode terms, ReferenceRow call, String prefix) {
    for (int j = 0; j <= 3; j++) {
      assertThat(terms.requiredAt(j == 0 ? "/intercept" : "/coefficients/x" + j).doubleValue())
          .as("%s%d of %s", prefix, j, call)
          .isCloseTo(call.number(prefix + j), within(1e-6));
    }
  }

  private static double size(Run run) {
    return Double.parseDouble(
        run.json().required("loss").asString().replace("negative-binomial:size=", ""));
  }

  @ParameterizedTest
  @MethodSource
  void glm(ReferenceRow call) {
    Run run = fit(call, "--penalty none --errors classical");
    assertTerms(run.json(), call, "x");
    assertTerms(run.json().required("standardErrors"), call, "error");
    assertThat(run.json().requiredAt("/standardErrors/statistic").asString())
        .isEqualTo(Set.of("gamma", "tweedie").contains(call.text("target")) ? "t" : "z");
    if (!call.text("loss").equals("probit")) {
      assertThat(run.number("dispersion")).isCloseTo(call.number("dispersion"), within(1e-6));
    }
    if (!call.text("size").equals("NA")) {
      assertThat(size(run)).isCloseTo(call.number("size"), within(1e-6));
    }
    assertTerms(
        fit(call, "--penalty none --errors sandwich").json().required("standardErrors"),
        call,
        "sandwich");
  }

  @ParameterizedTest
  @MethodSource
  void glmnet(ReferenceRow call) {
    assertTerms(fit(call, "--penalty elastic-net:l1-ratio=0.4 --lambda 0.05").json(), call, "x");
  }

  @Test
  void gammaOnDiabetesIsRs() {
    Run run = fit(ReferenceRow.dataSet("diabetes.csv"), "--target y --loss gamma --penalty none");
    assertThat(run.coefficient("bmi")).isCloseTo(0.031979107, within(1e-8));
    assertThat(run.json().requiredAt("/standardErrors/coefficients/bmi").doubleValue())
        .isCloseTo(0.0049862748, within(1e-9));
    assertThat(run.number("dispersion")).isCloseTo(0.1417918, CLOSE);
  }

  @Test
  void theSizeOnQuineIsRsAndPoissonPointsToIt() {
    Path quine = ReferenceRow.dataSet("quine.csv");
    Run run = fit(quine, "--target Days --loss negative-binomial --penalty none");
    assertThat(size(run)).isCloseTo(1.274893, within(5e-7));
    assertThat(run.err()).doesNotContain("dispers");
    assertThat(fit(quine, "--target Days --loss poisson --penalty none").err())
        .contains("--errors sandwich", "--loss negative-binomial");
  }

  /**
   * R ran to epsilon = 1e-15. By default it stops a step early, and its errors are 2e-5 smaller,
   * relative.
   */
  @Test
  void trialsOnEsophAreRsAndDrawNoNotice() {
    Path esoph = ReferenceRow.dataSet("esoph.csv");
    String flags = "--target share --weights people --loss binomial";
    Run run = fit(esoph, flags + " --penalty none");
    assertThat(run.number("intercept")).isCloseTo(-7.1639528, within(1e-6));
    assertThat(run.json().requiredAt("/standardErrors/intercept").doubleValue())
        .isCloseTo(0.50932540, CLOSE);
    assertThat(run.json().requiredAt("/standardErrors/coefficients/alcohol").doubleValue())
        .isCloseTo(0.10317009, CLOSE);
    assertThat(run.err() + fit(esoph, flags).succeeded().err()).isEmpty();
  }

  /** With as many groups as terms, the error of a log odds ratio is √(1/a + 1/b + 1/c + 1/d). */
  @ParameterizedTest
  @ValueSource(strings = {"x,n,y|0,40,0.25|1,50,0.6", "x,n,y|0,10,1|0,30,0|1,30,1|1,20,0"})
  void aTwoByTwoTableHasWoolfsError(String data) {
    Run run = fit(data, "--loss binomial --weights n --penalty none");
    assertThat(run.json().requiredAt("/standardErrors/coefficients/x").doubleValue())
        .isCloseTo(Math.sqrt(1.0 / 10 + 1.0 / 30 + 1.0 / 30 + 1.0 / 20), CLOSE);
    assertThat(run.err()).isEmpty();
    assertThat(column(predict("x|0|1", ""), "prediction"))
        .containsExactly(new double[] {0.25, 0.6}, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--penalty none", "--penalty ridge"})
  void countsThatAreNotOverdispersedEndInPoissonsFit(String flags) {
    String data = rows("x,y", 40, i -> i % 4 + "," + (3 + 2 * (i % 4) + i % 3));
    double slope = fit(data, flags + " --loss poisson").coefficient("x");
    Run run = fit(data, flags + " --loss negative-binomial");
    assertThat(run.coefficient("x")).isEqualTo(slope);
    assertThat(run.json().required("loss").asString()).isEqualTo("poisson");
    assertThat(run.err()).hasLineCount(1).contains("not overdispersed", "'poisson'");
  }

  @Test
  void aHugeSizeTunesAsPoissonDoes() {
    SplittableRandom random = new SplittableRandom(1);
    String data =
        rows(
            "a,b,c,y",
            2000,
            i ->
                i % 3
                    + ","
                    + random.nextInt(9)
                    + ","
                    + random.nextInt(9)
                    + ","
                    + random.nextInt(4 + i % 3));
    assertThat(fit(data, "--loss negative-binomial:size=1e9").number("lambda"))
        .isCloseTo(fit(data, "--loss poisson").number("lambda"), withinPercentage(8));
  }

  private static String cells(int row, ReferenceRow call) {
    return Stream.of("x1", "x2", "x3", call.text("target"))
        .map(ROWS.get(row)::text)
        .collect(Collectors.joining(","));
  }

  @ParameterizedTest
  @MethodSource("losses")
  void leaveOneOutIsCloseToRefits(ReferenceRow call) {
    String flags = "--penalty ridge --lambda 0.02 --no-standardize --tune ";
    double refits =
        fit(call, flags + "cv --folds " + ROWS.size())
            .json()
            .requiredAt("/risk/value")
            .doubleValue();
    Run oneStep = fit(call, flags + "alo");
    double training =
        oneStep.number("objective")
            - 0.01
                * Stream.of("x1", "x2", "x3")
                    .mapToDouble(name -> Math.pow(oneStep.coefficient(name), 2))
                    .sum();
    assertThat(oneStep.json().requiredAt("/risk/value").doubleValue() - training)
        .isCloseTo(refits - training, withinPercentage(5));
  }

  @ParameterizedTest
  @CsvSource({
    "gamma,gamma",
    "tweedie,tweedie",
    "negative-binomial,count",
    "probit,class",
    "binomial,share"
  })
  void countsAndSparseRowsGiveTheFitOfRepeatedRows(String loss, String target) {
    ReferenceRow call = new ReferenceRow(Map.of("target", target));
    String flags = "--penalty none --loss " + loss;
    JsonNode repeated = fit(rows("x1,x2,x3,y", 120, i -> cells(i % 90, call)), flags).json();
    JsonNode counted =
        fit(
                rows("x1,x2,x3,y,n", 90, i -> cells(i, call) + (i < 30 ? ",2" : ",1")),
                flags + " --counts n")
            .json();
    String lines =
        IntStream.range(0, 120)
            .mapToObj(
                i -> cells(i % 90, call).replaceAll("(.*),(.*),(.*),(.*)", "$4 1:$1 2:$2 3:$3"))
            .collect(Collectors.joining("|"));
    JsonNode sparse = fit(file("data.libsvm", lines), flags).json();
    for (String key : List.of("/objective", "/intercept", "/standardErrors/intercept")) {
      for (JsonNode other : List.of(counted, sparse)) {
        assertThat(other.requiredAt(key).doubleValue())
            .as(key)
            .isCloseTo(repeated.requiredAt(key).doubleValue(), within(1e-6));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gamma,0,more than zero",
    "tweedie,-1,zero or more",
    "negative-binomial,-1,zero or more",
    "binomial,7,a share from 0 to 1"
  })
  void aLabelOutsideTheDomainIsRefusedByRow(String loss, String label, String rule) {
    fit("x,y|1,0.5|2,1|3," + label, "--loss " + loss).refused("row 3", "'y'", loss, rule);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamma", "binomial", "negative-binomial"})
  void theTheoryRefusesByNameWhatItCannotTake(String loss) {
    for (String command : List.of("theory", "simulate")) {
      run("--alpha 2 --lambda 1 --loss " + loss, command).refused("loss '" + loss);
    }
  }
}
