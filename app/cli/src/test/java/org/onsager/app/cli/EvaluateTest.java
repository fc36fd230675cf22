package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.result.Evaluation;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import tools.jackson.databind.JsonNode;

/** {@code evaluate}, {@code fit --test}, {@code --threshold} and {@code show}. */
class EvaluateTest extends CommandFixture {
  private static final String EXACT = "--penalty none ";

  /** The probabilities are 1/4 at x = 0 and 2/3 at x = 1, and 3/7 in all. */
  private static final String COINS = "x,y|0,no|0,no|0,no|0,yes|1,no|1,yes|1,yes";

  private static final String THREE = "x,y|0,a|0,a|0,b|0,c|1,a|1,b|1,b|1,b|1,c";
  private static final Path OLD = Path.of(System.getProperty("onsager.root"), "reference/files");

  private Run evaluate(String data) {
    return run("--format json", "evaluate", model(), file("new.csv", data));
  }

  private static void assertAt(JsonNode json, String pointer, double expected) {
    assertThat(json.requiredAt(pointer).doubleValue())
        .as(pointer)
        .isCloseTo(expected, within(1e-6));
  }

  /** The deviance of y = 5 where the mean is 2, as a user of the family writes it. */
  @ParameterizedTest
  @ValueSource(
      strings = {"squared", "poisson", "gamma", "tweedie:power=1.5", "negative-binomial:size=3"})
  void devianceHasItsClosedForm(String loss) {
    double y = 5;
    DoubleUnaryOperator deviance =
        mean ->
            switch (loss) {
              case "squared" -> (y - mean) * (y - mean);
              case "poisson" -> 2 * (y * Math.log(y / mean) - (y - mean));
              case "gamma" -> 2 * ((y - mean) / mean - Math.log(y / mean));
              case "tweedie:power=1.5" ->
                  4 * Math.pow(Math.sqrt(y) - Math.sqrt(mean), 2) / Math.sqrt(mean);
              default -> 2 * (y * Math.log(y / mean) - (y + 3) * Math.log((y + 3) / (mean + 3)));
            };
    fit("x,y|0,1|0,3|1,4|1,8", EXACT + "--loss " + loss).succeeded();
    JsonNode json = evaluate("x,y|0,5").json();
    assertAt(json, "/metrics/deviance", deviance.applyAsDouble(2));
    assertAt(json, "/baseline/deviance", deviance.applyAsDouble(4));
    assertThat(json.get("metrics").propertyNames())
        .containsExactly("loss", "mse", "mae", "deviance", "gini");
  }

  @Test
  void weightsCountsAndExposuresAreHonoured() {
    fit(
            "x,t,w,n,y|0,1,1,2,1|0,2,1,1,6|1,1,2,1,5|1,3,1,1,10",
            EXACT + "--loss poisson --exposure t --weights w --counts n")
        .succeeded();
    // The rates are 2 and 4, and 28/9 in all.
    JsonNode json = evaluate("x,t,w,n,y|0,3,1,3,5|1,1,0.5,2,7|1,1,0,1,99").json();
    assertAt(json, "/rows", 5);
    assertAt(json, "/metrics/mse", (3 * 1 + 9) / 4.0);
    assertAt(json, "/metrics/r2", 1 - 3 / 0.75);
    assertAt(json, "/baseline/mae", (3 * (28.0 / 3 - 5) + (7 - 28.0 / 9)) / 4);
    evaluate("x,t,w,n,y|0,1,1,1,-1").refused("row 1", "'y'", "zero or more");
  }

  @Test
  void theConstantIsTheBestUnderTheLoss() {
    fit(rows("x,y", 9, i -> i % 2 + "," + i * i), "--loss quantile:level=0.8 --lambda 0.1")
        .succeeded();
    assertAt(evaluate("x,y|0,0").json(), "/baseline/mae", 49);

    fit("x,n,y|0,10,0.1|0,30,0.3|1,10,0.5", EXACT + "--loss binomial --weights n").succeeded();
    JsonNode json = evaluate("x,n,y|0,4,0.5").json();
    assertAt(json, "/metrics/deviance", Math.log(0.5 / 0.25) + Math.log(0.5 / 0.75));
    assertAt(json, "/baseline/mae", 0.2);
  }

  @Test
  void aClassifierHasAConfusionAndTenths() {
    JsonNode fitted = fit(COINS, EXACT + "--test " + file("test.csv", COINS)).json();
    JsonNode json = evaluate(COINS).json();
    assertThat(fitted.get("test")).isEqualTo(json);
    assertThat(json.propertyNames())
        .containsExactly(
            "rows",
            "metrics",
            "baseline",
            "standardErrors",
            "calibrationSlope",
            "calibrationIntercept",
            "confusion",
            "recall",
            "precision",
            "lift",
            "calibration");
    assertAt(json, "/metrics/deviance", -2 * Math.log(Math.pow(0.75, 3) * 0.25 * 4 / 27) / 7);
    assertAt(json, "/metrics/brier", (4 * 3.0 / 16 + 3 * 2.0 / 9) / 7);
    assertAt(json, "/metrics/auc", (2 * 3 + 0.5 * (2 + 3)) / 12);
    assertAt(json, "/baseline/brier", 12.0 / 49);
    assertAt(json, "/baseline/auc", 0.5);
    assertAt(json, "/baseline/misclassification", 3.0 / 7);
    assertAt(json, "/confusion/no/no", 3);
    assertAt(json, "/recall/yes", 2.0 / 3);
    assertAt(json, "/precision/no", 0.75);
    assertAt(json, "/lift/0", 14.0 / 9);
    assertAt(json, "/calibration/9/predicted", 0.25);
    // The fifth tenth has 2/7 of its weight from the rows with x = 1.
    assertAt(json, "/calibration/4/observed", 2.0 / 7 * 2 / 3 + 5.0 / 7 / 4);
    assertThat(run("--format csv", "evaluate", model(), file("new.csv", COINS)).out())
        .contains("confusion,yes,no,1\n");
    assertThat(evaluate("x,y|0,no").json().get("metrics").has("auc")).isFalse();
    evaluate("x,y|0,maybe").refused("maybe");
  }

  @Test
  void writesAReportButNotOverItsInputs() {
    fit(COINS, EXACT).succeeded();
    Path data = folder.resolve("data.csv");
    run("", "evaluate", model(), data, "--report", folder.resolve("page.html")).succeeded();
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("Evaluation of y in data.csv", "<svg");
    run("", "evaluate", model(), data, "--report", model()).refused("model.json");
  }

  @Test
  void samplesInMemoryScoreAsTheirFileDoes() {
    Model model =
        Onsager.create().fit(file("data.csv", COINS)).target("y").lambda(0.01).run().model();
    Matrix x = DenseMatrix.wrapColumns(7, new double[] {0, 0, 0, 0, 1, 1, 1});
    Evaluation evaluation = model.evaluate(Samples.of(x, new double[] {0, 0, 0, 1, 0, 1, 1}));
    assertThat(evaluation).isEqualTo(model.evaluate(folder.resolve("data.csv")));
    assertThat(evaluation.roc()).hasSize(3).contains(new Evaluation.RocPoint(0.25, 2.0 / 3));
    assertThatThrownBy(() -> model.evaluate(Samples.of(x, Vectors.filled(7, 2))))
        .hasMessageContaining("Row 1 has 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--loss multinomial", "--multiclass"})
  void severalClassesAreScoredByTheirProbabilities(String flags) {
    String test = "x,y|0,a|1,c";
    JsonNode fitted = fit(THREE, EXACT + flags + " --test " + file("test.csv", test)).json();
    JsonNode json = evaluate(test).json();
    assertThat(fitted.get("test")).isEqualTo(json);
    assertAt(json, "/metrics/deviance", -Math.log(0.5 * 0.2));
    assertAt(json, "/metrics/brier", (0.375 + 0.04 + 0.36 + 0.64) / 2);
    assertAt(json, "/baseline/deviance", -Math.log(3.0 / 9 * 2 / 9));
    assertAt(json, "/confusion/c/b", 1);
    assertThat(json.at("/recall/b").isNull()).isTrue();
  }

  @Test
  void severalTargetsSumTheirErrors() {
    fit("x,y,z|0,0,1|0,2,1|1,4,3|1,6,7", EXACT + "--target z").succeeded();
    JsonNode json = evaluate("z,x,y|2,0,3|5,1,5").json();
    assertAt(json, "/metrics/mse", (4 + 1) / 2.0);
    assertAt(json, "/baseline/mse", (0 + 1 + 4 + 4) / 2.0);
  }

  @Test
  void survivalRemembersTheLabelOfAnEvent() {
    String data = "x,s,y|3,dead,1|1,dead,2|2,lost,3|2,dead,4|0,alive,5";
    fit(data, "--loss cox --event s --positive dead --lambda 0.01").succeeded();
    JsonNode json = evaluate(data).json();
    assertAt(json, "/metrics/concordance", 6.0 / 8);
    assertAt(json, "/baseline/concordance", 0.5);
    assertAt(json, "/baseline/loss", Math.log(5 * 4 * 2) / 5);
    evaluate("x,s,y|1,lost,1").refused("no events");
  }

  @Test
  void libsvmLabelsKeepTheirMeaningUnderAnotherPositiveClass() {
    Path data = file("data.libsvm", "0 1:1|0 1:2|1 1:-1|1 1:-2");
    JsonNode json = fit(data, "--loss hinge --lambda 0.01 --positive 0 --test " + data).json();
    assertAt(json, "/testError", 0);
    assertAt(run("--format json", "evaluate", model(), data).json(), "/confusion/0/0", 2);
  }

  @Test
  void anOldModelIsComparedWithTheRowsOwnConstant() {
    Run run =
        run(
            "--format json",
            "evaluate",
            OLD.resolve("model-version-1.json"),
            file("new.csv", "site,dose,cured|south,4,yes|south,0,no|south,1,no"));
    assertAt(run.json(), "/baseline/brier", 2.0 / 9);
    assertThat(run.err()).contains("the best constant for the rows that are scored");
  }

  @Test
  void aThresholdIsSavedAndUsedEverywhere() {
    JsonNode fitted =
        fit(COINS, EXACT + "--threshold cost:fn=8,fp=2 --test " + file("test.csv", COINS)).json();
    assertAt(fitted, "/testError", 4.0 / 7);
    assertAt(evaluate(COINS).json(), "/recall/yes", 1);
    assertThat(predict("x|0", "").json().at("/0/prediction").asString()).isEqualTo("yes");
    assertAt(run("--format json", "show", model()).json(), "/threshold", 0.2);
  }

  /** The real probabilities are 1/21, 1/7 and 1/5, and only the last exceeds 1/(1 + 5). */
  @ParameterizedTest
  @CsvSource({"--counts n", "--weights n --loss probit", "--counts n --positive yes"})
  void classWeightsDoNotAddToTheCosts(String flags) {
    String data = "x,n,y|a,60,no|a,3,yes|b,18,no|b,3,yes|c,12,no|c,3,yes";
    String balanced = EXACT + flags + " --class-weights balanced --threshold ";
    fit(data, balanced + "cost:fn=5").succeeded();
    assertThat(predict("x|a|b|c", "").json().findValuesAsString("prediction"))
        .containsExactly("no", "no", "yes");
    // Balancing 90 rows with 9 multiplies the odds by 10, and so those of the threshold, 1/5.
    assertAt(run("--format json", "show", model()).json(), "/threshold", 2.0 / 3);
    assertAt(evaluate(data).json(), "/recall/yes", 1.0 / 3);
    fit(data, balanced + "0.3").succeeded();
    assertAt(run("--format json", "show", model()).json(), "/threshold", 0.3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--threshold 1; above 0 and below 1",
        "--threshold cost:fn=0; cost:fn=10",
        "--threshold cost:tp=2; cost:fn=10",
        "--threshold 0.3 --loss hinge; 'hinge' gives none",
        "--threshold 0.3 --multiclass; --multiclass",
        "--metric brier --loss hinge; probabilities",
        "--metric deviance --loss hinge; likelihood"
      },
      quoteCharacter = '`')
  void refusesWhatNeedsProbabilities(String flags, String words) {
    fit(COINS, flags).refused(words);
  }

  @ParameterizedTest
  @CsvSource({"logistic, alo", "logistic, gcv", "multinomial, cv"})
  void tunesByDevianceAndBrier(String loss, String tuner) {
    String data = rows("x,y", 40, i -> i + "," + (i * 7 % 20 < i / 2 ? "b" : "a"));
    Function<String, Double> risk =
        metric ->
            fit(data, "--lambda 0.02 --loss " + loss + " --tune " + tuner + " --metric " + metric)
                .json()
                .at("/risk/value")
                .doubleValue();
    assertThat(risk.apply("deviance")).isCloseTo(2 * risk.apply("loss"), CLOSE);
    assertThat(risk.apply("brier")).isCloseTo(risk.apply("mse"), CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--lambda 0.01",
        "--lambda 0.01 --multiclass",
        "--lambda 0.01 --loss multinomial",
        "--filter nu --iterations 3 --kernel gaussian"
      })
  void showWritesTheCoefficientsThatTheFitDid(String flags) {
    Run fitted =
        run("--target y --format csv " + flags, "fit", file("data.csv", COINS), "--model", model());
    assertThat(run("--format csv", "show", model()).succeeded().out())
        .isEqualTo(fitted.succeeded().out());
    assertThat(run("", "show", model()).succeeded().out())
        .contains("to data.csv", "Rows       7", "lambda");
    assertAt(run("--format json", "show", model()).json(), "/rows", 7);
  }

  @Test
  void showHasTheRiskAndReadsOldFiles() {
    JsonNode fitted = fit(rows("x,y", 20, i -> i + "," + (i + i % 3)), "").json();
    JsonNode shown = run("--format json", "show", model()).json();
    for (String key : List.of("/risk/value", "/risk/method", "/lambda", "/coefficients")) {
      assertThat(shown.requiredAt(key)).isEqualTo(fitted.requiredAt(key));
    }
    for (String name : List.of("model", "kernel-model", "multiclass-model")) {
      assertThat(run("", "show", OLD.resolve(name + "-version-1.json")).succeeded().out())
          .contains("Loss");
    }
  }
}
