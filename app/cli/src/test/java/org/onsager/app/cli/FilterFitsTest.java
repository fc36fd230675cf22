package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.linear.Vectors;
import tools.jackson.databind.JsonNode;

class FilterFitsTest extends CommandFixture {
  private static final String KERNEL = "--filter nu --kernel gaussian:width=0.5 --truth f ";

  /** The columns x, f = sin 2x, and y = f + noise of variance 1/4. */
  private static String wave(int rows, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder text = new StringBuilder("x,f,y");
    for (int i = 0; i < rows; i++) {
      double x = random.nextDouble(-2, 2);
      text.append(
          "|" + x + "," + Math.sin(2 * x) + "," + (Math.sin(2 * x) + 0.5 * random.nextGaussian()));
    }
    return text.toString();
  }

  private static double meanSquare(double[] predictions, String data, int column) {
    String[] lines = data.split("\\|", -1);
    return Vectors.mean(
        Vectors.of(
            predictions.length,
            i ->
                Math.pow(
                    predictions[i] - Double.parseDouble(lines[i + 1].split(",", -1)[column]), 2)));
  }

  /** On D, Σ̂ = 1 and ĥ = 2. */
  @ParameterizedTest
  @CsvSource({
    "gradient-descent --step 0.5 --iterations 3, 1.75",
    "gradient-descent --step 0.5 --lambda 1, 1.5",
    "gradient-descent --step sup --iterations 1, 2",
    "tikhonov --lambda 1, 1",
    "iterated-tikhonov --lambda 1, 1.5"
  })
  void slopesFollowTheFilter(String flags, double slope) {
    Run run = fit(D, "--filter " + flags);
    assertThat(run.coefficient("x")).isCloseTo(slope, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(3, CLOSE);
  }

  @Test
  void sgdIsSavedReportedAndToldWhenNoisy() throws IOException {
    String data = wave(150, 1);
    Path report = folder.resolve("report.html");
    Run run =
        fit(data, "--filter sgd:batch=4 --test " + file("test.csv", data) + " --report " + report);
    assertThat(run.number("testError"))
        .isCloseTo(meanSquare(column(predict(data, ""), "prediction"), data, 2), CLOSE)
        .isLessThan(0.3);
    assertThat(Files.readString(report)).contains("sgd:batch=4");
    assertThat(run.err()).doesNotContain("jumps");
    assertThat(fit(data, "--filter sgd:step=0.2").err()).contains("jumps from pass to pass");
  }

  @Test
  void curveSummaryAndPredictionsAgree() throws IOException {
    String fresh = wave(300, 2);
    Path path = folder.resolve("path.csv");
    Run run =
        fit(
            wave(150, 1),
            KERNEL + "--stop cv --folds 4 --test " + file("test.csv", fresh) + " --path " + path);
    double[] predictions = column(predict(fresh, ""), "prediction");
    assertThat(run.number("testError")).isCloseTo(meanSquare(predictions, fresh, 2), CLOSE);
    assertThat(run.number("excessRisk"))
        .isCloseTo(meanSquare(predictions, fresh, 1), CLOSE)
        .isLessThan(0.04);
    assertThat(run.json().required("stop").stringValue()).isEqualTo("cv:folds=4");
    assertThat(Files.readString(model())).doesNotContain("\"f\"");

    List<String> lines = Files.readAllLines(path);
    assertThat(lines.get(0))
        .isEqualTo("iteration,lambda,trainError,heldOutError,gap,testError,excessRisk,metric");
    int stop = (int) run.number("iterations");
    assertThat(lines.subList(2, lines.size()))
        .hasSizeGreaterThan(stop + 5)
        .noneMatch(line -> line.contains(",,"));
    double[] row =
        Arrays.stream(lines.get(stop + 1).split(",", -1))
            .limit(7)
            .mapToDouble(Double::parseDouble)
            .toArray();
    double risk = run.json().required("risk").required("value").doubleValue();
    assertThat(row)
        .containsExactly(
            new double[] {
              stop,
              run.number("lambda"),
              row[2],
              risk,
              risk - row[2],
              run.number("testError"),
              run.number("excessRisk")
            },
            CLOSE);
  }

  @Test
  void testRowsDoNotSteerTheFit() throws IOException {
    fit(wave(80, 1), KERNEL).succeeded();
    String alone = Files.readString(model());
    fit(wave(80, 1), KERNEL + "--test " + file("test.csv", wave(20, 2))).succeeded();
    assertThat(model()).hasContent(alone);
  }

  @Test
  void summaryGivesTheWidthFromTheData() {
    // The distances are 1, 2 and 3.
    assertThat(
            run(
                    "--target y --filter nu --kernel gaussian --no-standardize --iterations 2",
                    "fit",
                    file("a.csv", "x,y|0,1|1,5|3,2"))
                .succeeded()
                .out())
        .contains("gaussian:width=2, on 3 centres", "at iteration 2");
  }

  @Test
  void testFileIsReadWithTheTrainingSchema() {
    // The lasso predicts 3 + 1.5x, and so misses by 1 and by 2.
    Path test = file("test.csv", "id;w;y;x|a;3;5,5;1|b;1;1;0|c;0;;|d;1;NA;0");
    String data = "x,y,w|-1,0,1|-1,2,1|1,4,1|1,6,1";
    String flags = "--lambda 0.5 --missing drop --test " + test;
    assertThat(fit(data, flags + " --weights w").number("testError")).isCloseTo(7.0 / 4, CLOSE);
    assertThat(fit(data, flags + " --ignore w --metric mae").number("testError"))
        .isCloseTo(1.5, CLOSE);
    Run sparse =
        fit(
            file("a.libsvm", "0 1:-1|2 1:-1|4 1:1|6 1:1"),
            "--lambda 0.5 --test " + file("b.libsvm", "5.5 1:1 2:9|1"));
    assertThat(sparse.number("testError")).isCloseTo(2.5, CLOSE);
  }

  @ParameterizedTest
  @CsvSource({
    "no, yes, --lambda 0.01",
    "2, 4, --lambda 0.01",
    "no, yes, --filter nu --iterations 3",
    "2, 4, --filter nu --iterations 3",
    "2, 4, --filter nesterov --loss logistic --kernel gaussian --iterations 9"
  })
  void twoClassesAreJudgedByMisclassification(String low, String high, String flags) {
    UnaryOperator<String> labelled = text -> text.replace("L", low).replace("H", high);
    Run run =
        fit(
            labelled.apply("x,y|-2,L|-1,L|1,H|2,H"),
            flags + " --test " + file("test.csv", labelled.apply("x,y|-1,H|0.5,H|1,H|2,H")));
    assertThat(run.number("testError")).isCloseTo(0.25, CLOSE);
    assertThat(run.json().required("testMetric").stringValue()).isEqualTo("misclassification");
  }

  @Test
  void leastSquaresOnTwoWordsPredictsWords() {
    fit("x,y|-2,no|-1,no|1,yes|2,yes", "--filter tikhonov --lambda 1").succeeded();
    JsonNode row = predict("x|3", "").json().get(0);
    assertThat(row.required("prediction").stringValue()).isEqualTo("yes");
    assertThat(row.has("probability")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "x,z|1,0 # 'y'",
        "z,y|1,0 # 'x'",
        "x,y # no row",
        "x,y|1,0|1,7 # row 2",
        "x,y|1,0|1, # row 2"
      })
  void badTestFilesAreRefused(String test, String words) {
    fit("x,y|-2,0|-1,1|1,0|2,1", "--lambda 0.1 --missing error --test " + file("test.csv", test))
        .refused("test.csv", words);
  }

  @ParameterizedTest
  @CsvSource({
    "--filter nu --penalty ridge, --penalty", "--filter nu --solver auto, --solver",
        "--kernel gaussian, needs a filter",
    "--filter nu --centers 2, --kernel", "--filter nu --folds 2, --stop cv",
        "--filter nu --stop gcv --folds 2, --stop cv",
    "--filter nu --iterations 2 --lambda 1, only one", "--filter nu --step big, sup",
        "--filter tikhonov --iterations 2, does not iterate",
    "--filter nu --metric auc, classifier", "--filter nu --truth y, one part",
        "--filter nu --metric rmse, mse"
  })
  void flagsThatMakeNoSenseAreRefused(String flags, String words) {
    fit(D, flags).refused(words);
  }

  @Test
  void outputsNeverReplaceTheTestFile() {
    Path test = file("test.csv", D);
    fit(D, "--filter nu --test " + test + " --path " + test).refused("replace the input");
  }

  @Test
  void aSearchThatRunsOutGivesItsBestModel() {
    Run run =
        fit(
            wave(100, 1),
            "--filter gradient-descent --kernel gaussian --ignore f --max-iterations 3");
    assertThat(run.json().required("converged").booleanValue()).isFalse();
    assertThat(run.number("iterations")).isEqualTo(3);
    assertThat(run.err()).contains("--max-iterations");
  }

  @Test
  @Tag("slow")
  void kernelOnManyRowsChoosesItsCentres() {
    Run run = fit(wave(20_001, 1), "--filter nu --kernel gaussian --ignore f --iterations 3");
    assertThat(run.number("centers")).isEqualTo(Math.ceil(Math.sqrt(20_001) * Math.log(20_001)));
    assertThat(run.err()).contains("20001 rows", "--centers");
  }

  @Test
  void divergenceIsNoAnswer() {
    fit(D, "--filter nu --step 1.05 --iterations 50").failed(3, "diverges", "step");
    assertThat(model()).doesNotExist();
  }

  @Test
  @Tag("slow")
  void pumadynStopsItselfNearTheBestTestError() throws IOException {
    Path all = Path.of(System.getProperty("onsager.data", "")).resolve("pumadyn8nh.csv");
    assumeTrue(
        Files.exists(all) || Boolean.getBoolean("onsager.data.required"),
        "pumadyn8nh.csv is not at hand");
    List<String> lines = Files.readAllLines(all);
    String test = lines.get(0) + "|" + String.join("|", lines.subList(4097, lines.size()));
    Run run =
        fit(
            file("train.csv", String.join("|", lines.subList(0, 4097))),
            "--target thetadd3 --filter nu:nu=1 --kernel gaussian:width=1.2 --no-standardize --test"
                + " "
                + file("test.csv", test));
    assertThat(run.number("testError"))
        .isBetween(10.6, 10.9)
        .isCloseTo(meanSquare(column(predict(test, ""), "prediction"), test, 8), CLOSE);
  }
}
