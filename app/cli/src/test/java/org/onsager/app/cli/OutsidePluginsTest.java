package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.scorer.Score;
import org.onsager.scorer.Scorer;
import tools.jackson.databind.JsonNode;

/** Correct plugins that are unlike any built-in, from a JAR. */
class OutsidePluginsTest extends CommandFixture {
  private static final String COLUMNS =
      IntStream.range(0, 16).mapToObj(j -> "x" + j).collect(Collectors.joining(","));

  /** Orthonormal columns, on which least squares has the slopes 3 and 1. */
  private static final String SQUARE = "a,b,y|1,1,4|1,-1,2|-1,1,-2|-1,-1,-4";

  /** The classes have the shares 0.55 at x = 1, which is a link of −0.225, and 0.2 at x = 0. */
  private static final String SHARES = "x,n,y|1,55,1|1,45,0|0,20,1|0,80,0";

  @TempDir static Path shelf;
  private static String plugins;

  @BeforeAll
  static void buildTheJar() throws IOException {
    List<String> providers =
        Stream.of("Smooth", "Fused", "Variation", "Slope", "LogLog", "Gamma", "Window")
            .map(name -> "Outside$Of" + name)
            .toList();
    plugins =
        " --plugins "
            + PluginJars.compile(shelf, "Outside").write(shelf.resolve("outside.jar"), providers);
  }

  /** Half of the coefficients are 1, and the others −1. */
  private static String steps(double unit) {
    SplittableRandom random = new SplittableRandom(3);
    return rows(
        COLUMNS + ",y",
        80,
        i -> {
          StringBuilder line = new StringBuilder();
          double label = random.nextGaussian();
          for (int j = 0; j < 16; j++) {
            double x = random.nextGaussian();
            label += j < 8 ? x : -x;
            line.append(x).append(',');
          }
          return line.toString() + unit * label;
        });
  }

  @Test
  void aPenaltyOnDifferencesActs() {
    // The sum of the slopes stays, and their difference of 2 is divided by 1 + 2λ.
    Run fit = fit(SQUARE, "--penalty smooth --group a,b --lambda 1.5" + plugins);
    assertThat(fit.coefficient("a")).isCloseTo(2.25, CLOSE);
    assertThat(fit.coefficient("b")).isCloseTo(1.75, CLOSE);
  }

  @Test
  void aPenaltyOnDifferencesIsTunedInAnyUnit() {
    String flags = "--penalty smooth --group " + COLUMNS + plugins;
    double lambda = fit(steps(1), flags).number("lambda");
    assertThat(fit(steps(1e7), flags).number("lambda")).isCloseTo(lambda, withinPercentage(10));
    assertThat(fit(steps(1e-7), flags).number("lambda")).isCloseTo(lambda, withinPercentage(10));
  }

  @Test
  void classesAreSeparatedOnlyAlongWhatAPenaltyLeavesFree() {
    String flags = "--penalty smooth --group a,b --lambda 1 --quiet" + plugins;
    fit("a,b,y|1,-1,1|2,1,1|-1,1,0|1,2,0|-2,-1,0|-1,-2,1", flags).succeeded();
    fit("a,b,y|1,1,1|2,1,1|-1,-1,0|-1,-2,0", flags).failed(3, "no finite optimum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"variation --lambda 0.15", "fused --lambda 0.15", "slope --lambda 0.15"})
  void leaveOneOutCountsTiedCoefficientsOnce(String penalty) {
    String flags = "--no-standardize --group " + COLUMNS + " --penalty " + penalty + plugins;
    assertThat(risk(fit(steps(1), flags + " --tune alo")))
        .isCloseTo(risk(fit(steps(1), flags + " --tune cv --folds 80")), withinPercentage(8));
  }

  private static double risk(Run fit) {
    return fit.json().required("risk").required("value").doubleValue();
  }

  @Test
  void aPenaltyThatNeedsGroupsIsRefusedWithoutThem() {
    fit(SQUARE, "--penalty slope --lambda 1" + plugins).refused("'slope'", "--group");
    fit(SQUARE, "--penalty smooth" + plugins).refused("'smooth'", "--group");
    run("theory --penalty fused --alpha 1 --lambda 1" + plugins).refused("'fused'", "groups");
    run("simulate --penalty slope --alpha 1 --lambda 1" + plugins).refused("'slope'", "groups");
    assertThat(fit(D, "--penalty slope --lambda 0.5" + plugins).coefficient("x"))
        .isCloseTo(1.5, CLOSE);
    assertThat(fit(SQUARE, "--penalty group-lasso --lambda 1").succeeded().err())
        .contains("--group");
  }

  @Test
  void classesAreCutAtAProbabilityOfOneHalf() {
    Path data = file("shares.csv", SHARES);
    Run fit =
        fit(
            data,
            "--target y --counts n --loss cloglog --lambda 1e-6 --tune alo --metric"
                + " misclassification --test "
                + data
                + plugins);
    assertThat(risk(fit)).isCloseTo(0.325, CLOSE);
    assertThat(fit.number("testError")).isCloseTo(0.325, CLOSE);
    JsonNode row = predict("x|1", plugins).json().get(0);
    assertThat(row.required("link").doubleValue()).isNegative();
    assertThat(row.required("prediction").asString()).isEqualTo("1");
    JsonNode scored = run("--format json" + plugins, "evaluate", model(), data).json();
    assertThat(scored.findValue("misclassification").doubleValue()).isCloseTo(0.325, CLOSE);
  }

  @Test
  void aDeclaredLinkIsServedWithoutItsJar() throws Exception {
    Path data = file("shares.csv", SHARES);
    fit(data, "--target y --counts n --loss cloglog --lambda 1e-6" + plugins).succeeded();
    Path onnx = folder.resolve("model.onnx");
    run("", "export", model(), "--output", onnx).succeeded();
    Scorer scorer = Scorer.load(model());
    for (String x : List.of("-60", "0", "1", "4")) {
      Score score = scorer.predict(Map.of("x", x));
      double probability = -Math.expm1(-Math.exp(score.get("link")));
      assertThat(score.probability()).isEqualTo(probability);
      assertThat(score.label()).isEqualTo(probability > 0.5 ? "1" : "0");
      Map<String, Object> graph = OnnxRuns.run(onnx, scorer, List.of(Map.of("x", x))).get(0);
      OnnxRuns.assertSame(graph, score);
      assertThat((Double) graph.get("probability")).isCloseTo(probability, withinPercentage(1e-10));
      assertThat(predict("x|" + x, "").json()).isEqualTo(predict("x|" + x, plugins).json());
    }
    run("", "show", model()).succeeded();
    assertThat(Onsager.create().load(model()).toJson()).isEqualTo(Files.readString(model()));
    run("", "evaluate", model(), data).refused("'cloglog'", "--plugins");
    Files.writeString(model(), Files.readString(model()).replace("-expm1(-exp(x))", "logistic(x)"));
    predict("x|1", plugins).refused("'loss'", "formulas");
  }

  @Test
  void theTheoryCutsThereToo() {
    JsonNode row =
        run("theory --loss cloglog --penalty ridge --teacher sign --prior gaussian --alpha 2"
                + " --lambda 1 --format json"
                + plugins)
            .json()
            .findParent("testError");
    double m = row.required("m").doubleValue();
    double spread = Math.sqrt(row.required("q").doubleValue() - m * m);
    SplittableRandom random = new SplittableRandom(1);
    double wrong =
        IntStream.range(0, 400_000)
            .mapToDouble(
                i -> {
                  double truth = random.nextGaussian();
                  double link = m * truth + spread * random.nextGaussian();
                  return (1 - Math.exp(-Math.exp(link)) > 0.5) == (truth > 0) ? 0 : 1;
                })
            .average()
            .orElseThrow();
    assertThat(row.required("testError").doubleValue()).isCloseTo(wrong, within(0.003));
  }

  @Test
  void theComplementaryLogLogKeepsTheLaws() {
    assertThat(run("plugins loss --check" + plugins).succeeded().out())
        .containsPattern("cloglog.*passed");
  }

  @Test
  void anEvenTeacherIsMeasuredUpToTheSign() {
    JsonNode row =
        run("simulate --estimator bayes --teacher window --prior gaussian --alpha 8 --size 100"
                + " --trials 6 --format json"
                + plugins)
            .json()
            .findParent("mseTheory");
    assertThat(row.required("mse").doubleValue())
        .isCloseTo(row.required("mseTheory").doubleValue(), withinPercentage(30));
  }

  @Test
  void aPluginAndTheBuiltInOfItsNameNeverStandForEachOther() throws IOException {
    String data = "x,y|0,1|0,3|1,7|1,9";
    fit(data, "--loss gamma --penalty none" + plugins).succeeded();
    assertThat(column(predict("x|1", plugins), "prediction")[0]).isCloseTo(8, within(1e-6));
    predict("x|1", "").refused("plugin's loss 'gamma'", "--plugins");
    Path onnx = folder.resolve("model.onnx");
    run("", "export", model(), "--output", onnx).refused("plugin's loss 'gamma'");
    run(plugins, "export", model(), "--output", onnx).refused("'gamma'", "plugin");
    assertThatThrownBy(() -> Scorer.load(model())).hasMessageContaining("loss 'gamma' of a plugin");

    fit(data, "--loss gamma --penalty none").succeeded();
    predict("x|1", plugins).refused("built-in loss 'gamma'");
    // A file of 0.2.0 does not say whose loss it has.
    Files.writeString(
        model(),
        Files.readString(model())
            .replaceFirst("(?s)\"version\": 3(.*?)\"family\": [^}]*},", "\"version\": 2$1")
            .replaceFirst("\"onsager\": \"[^\"]*\"", "\"onsager\": \"0.1.0-SNAPSHOT\""));
    predict("x|1", plugins).succeeded();
    predict("x|1", "").succeeded();
    // The first release had no gamma of its own.
    Files.writeString(
        model(), Files.readString(model()).replace("\"version\": 2", "\"version\": 1"));
    predict("x|1", "").refused("plugin's loss 'gamma'");
  }
}
