package org.onsager.app;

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
import org.onsager.app.result.Inference;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Errors;

/**
 * The gamma, Tweedie, negative binomial, probit and binomial models, against R and against refits.
 */
class LikelihoodsTest extends TableFixture {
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
  private static Fitting fit(ReferenceRow call) {
    List<String> roles = Stream.of("target", "weights", "exposure").map(call::text).toList();
    Fitting fitting =
        ONSAGER
            .fit(DATA)
            .target(call.text("target"))
            .loss(Spec.parse(call.text("loss")))
            .ignore(
                ROWS.get(0).cells().keySet().stream()
                    .filter(name -> !name.startsWith("x") && !roles.contains(name))
                    .toArray(String[]::new));
    if (!call.text("weights").isEmpty()) {
      fitting.weights(call.text("weights"));
    }
    return call.text("exposure").isEmpty() ? fitting : fitting.exposure(call.text("exposure"));
  }

  private static void assertTerms(
      double intercept, Map<String, Double> terms, ReferenceRow call, String prefix) {
    for (int j = 0; j <= 3; j++) {
      assertThat(j == 0 ? intercept : terms.get("x" + j))
          .as("%s%d of %s", prefix, j, call)
          .isCloseTo(call.number(prefix + j), within(1e-6));
    }
  }

  private static Inference errors(FitResult result) {
    return result.inference().orElseThrow();
  }

  @ParameterizedTest
  @MethodSource
  void glm(ReferenceRow call) {
    FitResult result = fit(call).penalty(NONE).errors(Errors.CLASSICAL).run();
    assertTerms(result.model().intercept(), result.model().coefficients(), call, "x");
    Inference classical = errors(result);
    assertTerms(classical.intercept().orElseThrow(), classical.coefficients(), call, "error");
    assertThat(Double.isFinite(classical.freedom("x1")))
        .isEqualTo(Set.of("gamma", "tweedie").contains(call.text("target")));
    if (!call.text("loss").equals("probit")) {
      assertThat(classical.dispersion().orElseThrow())
          .isCloseTo(call.number("dispersion"), within(1e-6));
    }
    if (!call.text("size").equals("NA")) {
      assertThat(Double.parseDouble(result.model().lossSpec().arguments().get("size")))
          .isCloseTo(call.number("size"), within(1e-6));
    }
    Inference sandwich = errors(fit(call).penalty(NONE).errors(Errors.SANDWICH).run());
    assertTerms(sandwich.intercept().orElseThrow(), sandwich.coefficients(), call, "sandwich");
  }

  @ParameterizedTest
  @MethodSource
  void glmnet(ReferenceRow call) {
    Model model =
        fit(call).penalty(Spec.parse("elastic-net:l1-ratio=0.4")).lambda(0.05).run().model();
    assertTerms(model.intercept(), model.coefficients(), call, "x");
  }

  @Test
  void gammaOnDiabetesIsRs() {
    FitResult result =
        ONSAGER
            .fit(ReferenceRow.dataSet("diabetes.csv"))
            .target("y")
            .loss(Spec.of("gamma"))
            .penalty(NONE)
            .run();
    assertThat(coefficient(result, "bmi")).isCloseTo(0.031979107, within(1e-8));
    assertThat(errors(result).coefficients().get("bmi")).isCloseTo(0.0049862748, within(1e-9));
    assertThat(errors(result).dispersion().orElseThrow()).isCloseTo(0.1417918, CLOSE);
  }

  /**
   * R ran to epsilon = 1e-15. By default it stops a step early, and its errors are 2e-5 smaller,
   * relative.
   */
  @Test
  void trialsOnEsophAreRsAndDrawNoNotice() {
    Fitting esoph =
        ONSAGER
            .fit(ReferenceRow.dataSet("esoph.csv"))
            .target("share")
            .weights("people")
            .loss(Spec.of("binomial"));
    assertThat(esoph.run().notices()).isEmpty();
    FitResult result = esoph.penalty(NONE).run();
    assertThat(result.model().intercept()).isCloseTo(-7.1639528, within(1e-6));
    assertThat(errors(result).intercept().orElseThrow()).isCloseTo(0.50932540, CLOSE);
    assertThat(errors(result).coefficients().get("alcohol")).isCloseTo(0.10317009, CLOSE);
    assertThat(result.notices()).isEmpty();
  }

  /** With as many groups as terms, the error of a log odds ratio is √(1/a + 1/b + 1/c + 1/d). */
  @ParameterizedTest
  @ValueSource(strings = {"x,n,y|0,40,0.25|1,50,0.6", "x,n,y|0,10,1|0,30,0|1,30,1|1,20,0"})
  void aTwoByTwoTableHasWoolfsError(String data) {
    FitResult run = fit(data).loss(Spec.parse("binomial")).weights("n").penalty(NONE).run();
    assertThat(errors(run).coefficients().get("x"))
        .isCloseTo(Math.sqrt(1.0 / 10 + 1.0 / 30 + 1.0 / 30 + 1.0 / 20), CLOSE);
    assertThat(run.notices()).isEmpty();
    assertThat(predict(run, "x|0|1")).containsExactly(new double[] {0.25, 0.6}, CLOSE);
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
    assertThat(fit(data).loss(Spec.parse("negative-binomial:size=1e9")).run().lambda())
        .isCloseTo(fit(data).loss(POISSON).run().lambda(), withinPercentage(8));
  }

  private static String cells(int row, ReferenceRow call) {
    return Stream.of("x1", "x2", "x3", call.text("target"))
        .map(ROWS.get(row)::text)
        .collect(Collectors.joining(","));
  }

  @ParameterizedTest
  @MethodSource("losses")
  void leaveOneOutIsCloseToRefits(ReferenceRow call) {
    double refits =
        risk(
            fit(call)
                .penalty(RIDGE)
                .lambda(0.02)
                .standardize(false)
                .tune(Spec.of("cv"))
                .folds(ROWS.size())
                .run());
    FitResult oneStep =
        fit(call).penalty(RIDGE).lambda(0.02).standardize(false).tune(Spec.of("alo")).run();
    double training =
        oneStep.objective()
            - 0.01 * oneStep.model().coefficients().values().stream().mapToDouble(b -> b * b).sum();
    assertThat(risk(oneStep) - training).isCloseTo(refits - training, withinPercentage(5));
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
    double[] repeated = summary(fit(rows("x1,x2,x3,y", 120, i -> cells(i % 90, call))), loss);
    String counted = rows("x1,x2,x3,y,n", 90, i -> cells(i, call) + (i < 30 ? ",2" : ",1"));
    assertThat(summary(fit(counted).counts("n"), loss)).containsExactly(repeated, within(1e-6));
    String lines =
        IntStream.range(0, 120)
            .mapToObj(
                i -> cells(i % 90, call).replaceAll("(.*),(.*),(.*),(.*)", "$4 1:$1 2:$2 3:$3"))
            .collect(Collectors.joining("|"));
    assertThat(summary(ONSAGER.fit(file("data.libsvm", lines)), loss))
        .containsExactly(repeated, within(1e-6));
  }

  private static double[] summary(Fitting fitting, String loss) {
    FitResult result = fitting.loss(Spec.of(loss)).penalty(NONE).run();
    return new double[] {
      result.objective(), result.model().intercept(), errors(result).intercept().orElseThrow()
    };
  }

  @ParameterizedTest
  @CsvSource({
    "gamma,0,more than zero",
    "tweedie,-1,zero or more",
    "negative-binomial,-1,zero or more",
    "binomial,7,a share from 0 to 1"
  })
  void aLabelOutsideTheDomainIsRefusedByRow(String loss, String label, String rule) {
    assertRefused(
        fit("x,y|1,0.5|2,1|3," + label).loss(Spec.of(loss))::run, "row 3", "'y'", loss, rule);
  }
}
