package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.JsonNode;

/** Classes in one model, several targets and survival, and the options that shape a penalty. */
class JointFitTest extends CommandFixture {
  private static final Path DATA = ReferenceRow.FOLDER.resolve("joint/data.csv");
  private static final String CLASSES =
      "--target class --loss multinomial --ignore w,o,time,event,u,v ";
  private static final String TARGETS = "--target u --target v --ignore w,o,time,event,class ";
  private static final String TIMES = "--target time --event event --ignore w,o,class,u,v ";
  private static final String NUMBER = "--target u --ignore w,o,time,event,v ";

  private static String flags(String text) {
    return text.replace("CLASSES", CLASSES)
        .replace("TARGETS", TARGETS)
        .replace("TIMES", TIMES)
        .replace("NUMBER", NUMBER);
  }

  private double risk(String flags) {
    return fit(DATA, flags).json().requiredAt("/risk/value").doubleValue();
  }

  /**
   * The gap is judged against the optimism of the training error, which leave-one-out must find.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CLASSES --penalty ridge --lambda 0.02",
        "CLASSES --penalty group-lasso --lambda 0.02",
        "CLASSES --lambda 0.003",
        "CLASSES --penalty none",
        "TARGETS --penalty ridge --lambda 0.3",
        "TARGETS --penalty group-lasso --lambda 1",
        "TIMES --penalty ridge --lambda 0.02",
        "TIMES --strata site --penalty ridge --lambda 0.1",
        "NUMBER --penalty group-lasso --group x1,x2,x3 --lambda 0.1",
        "NUMBER --penalty ridge --lambda 0.05 --upper 0.5"
      })
  void leaveOneOutFromOneFitAgreesWithRefits(String text) {
    String flags = flags(text) + " --no-standardize --metric loss";
    double refits = risk(flags + " --folds 120");
    double optimism = refits - trainingLoss(flags);
    assertThat(optimism).isPositive();
    assertThat(risk(flags + " --tune alo")).isCloseTo(refits, within(0.15 * optimism));
  }

  private double trainingLoss(String flags) {
    JsonNode fit = fit(DATA, flags + " --test " + DATA).json();
    if (!flags.contains("multinomial")) {
      return fit.required("testError").doubleValue();
    }
    JsonNode predicted = run("--keep class --format json", "predict", model(), DATA).json();
    return predicted
        .valueStream()
        .mapToDouble(
            row ->
                -Math.log(
                    row.required("probabilities")
                        .required(row.required("class").stringValue())
                        .doubleValue()))
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"CLASSES --folds 4", "TARGETS --tune alo", "TIMES --folds 4", "TIMES --tune alo"})
  void countsAreRepeatedRows(String text) throws IOException {
    List<String> lines = Files.readAllLines(DATA);
    String flags = flags(text) + " --lambda 0.02";
    Run counted =
        fit(
            file(
                "counted.csv",
                rows(lines.get(0) + ",n", 60, i -> lines.get(i + 1) + "," + (1 + i % 3))),
            flags + " --counts n");
    Run repeated =
        fit(
            file(
                "repeated.csv",
                rows(
                    lines.get(0),
                    60,
                    i -> String.join("|", Collections.nCopies(1 + i % 3, lines.get(i + 1))))),
            flags);
    for (String pointer : List.of("/objective", "/risk/value")) {
      assertThat(counted.json().requiredAt(pointer).doubleValue())
          .isCloseTo(repeated.json().requiredAt(pointer).doubleValue(), withinPercentage(1e-4));
    }
  }

  @Test
  void twoClassesAreLogisticRegression() {
    String flags = "--target event --ignore w,o,time,class,u,v --penalty none";
    JsonNode logistic = fit(DATA, flags).json();
    JsonNode second = fit(DATA, flags + " --loss multinomial").json().requiredAt("/outputs/1");
    for (String pointer :
        List.of("/intercept", "/coefficients/site=south", "/standardErrors/coefficients/x2")) {
      assertThat(second.requiredAt(pointer).doubleValue())
          .isCloseTo(logistic.requiredAt(pointer).doubleValue(), CLOSE);
    }
  }

  @Test
  void sparseRowsGiveTheDenseFit() {
    IntFunction<String> label = i -> Integer.toString((i * 7 % 5 + i % 4) % 3);
    Run dense =
        fit(
            rows(
                "y,a,b,c,d",
                60,
                i ->
                    label.apply(i)
                        + IntStream.range(0, 4)
                            .mapToObj(j -> j == i % 4 ? "," + (1 + i % 5) : ",0")
                            .collect(Collectors.joining())),
            "--loss multinomial");
    Run sparse =
        fit(
            file(
                "data.libsvm",
                rows("", 60, i -> label.apply(i) + " " + (1 + i % 4) + ":" + (1 + i % 5))
                    .substring(1)),
            "--loss multinomial");
    assertThat(sparse.number("objective")).isCloseTo(dense.number("objective"), CLOSE);
  }

  @ParameterizedTest
  @CsvSource({
    "CLASSES,output,Class b",
    "TARGETS,output,Target v",
    "TIMES --strata site,lambda,site = south"
  })
  void everyOutputFileIsWritten(String text, String firstColumn, String heading)
      throws IOException {
    Path report = folder.resolve("report.html");
    Path path = folder.resolve("path.csv");
    Run run =
        fit(
            DATA,
            flags(text)
                + " --lambda 0.003..0.3/6log --path "
                + path
                + " --report "
                + report
                + " --test "
                + DATA);
    assertThat(run.number("testError")).isPositive();
    assertThat(Files.readString(path)).startsWith(firstColumn + ",");
    assertThat(Files.readString(report)).contains("Estimated risk", heading);
    assertThat(Onsager.create().load(model()).toJson())
        .isEqualTo(Files.readString(model()))
        .contains("\"version\": 3");
  }

  /** The samples were saved with these flags, and must go on predicting as such a fit does. */
  @ParameterizedTest
  @CsvSource({
    "multinomial,CLASSES --lambda 0.03 --lower -0.5,/0/probability,''",
    "cox,TIMES --strata site --lambda 0.03,/0/survival/0,--times 4"
  })
  void savedSamplesOpen(String name, String text, String pointer, String predicting) {
    Path sample =
        Path.of(
            System.getProperty("onsager.root"), "reference/files", name + "-model-version-2.json");
    fit(DATA, flags(text)).succeeded();
    assertThat(
            run(predicting, "predict", sample, DATA, "--format", "json")
                .json()
                .requiredAt(pointer)
                .doubleValue())
        .isCloseTo(
            run(predicting, "predict", model(), DATA, "--format", "json")
                .json()
                .requiredAt(pointer)
                .doubleValue(),
            CLOSE);
  }

  @Test
  void adaptiveFactorsComeFromATunedRidgeFit() {
    String flags = "--target u --ignore w,o,time,event,v,class,site --no-standardize";
    Run ridge = fit(DATA, flags + " --penalty ridge");
    String factors =
        Stream.of("x1", "x2", "x3", "x4")
            .map(name -> name + "=" + 1 / Math.abs(ridge.coefficient(name)))
            .collect(Collectors.joining(","));
    assertThat(fit(DATA, flags + " --lambda 0.05 --adaptive").number("objective"))
        .isCloseTo(
            fit(DATA, flags + " --lambda 0.05 --penalty-factor " + factors).number("objective"),
            CLOSE);
  }

  /** Factors from all rows would pick out the columns that fit the held-out noise. */
  @Test
  void theAdaptiveRiskOfNoiseIsNoBetterThanItsVariance() {
    SplittableRandom random = new SplittableRandom(5);
    String header =
        IntStream.range(0, 150).mapToObj(j -> "x" + j).collect(Collectors.joining(",")) + ",y";
    Run run =
        fit(
            rows(
                header,
                40,
                i ->
                    random.doubles(150).mapToObj(Double::toString).collect(Collectors.joining(","))
                        + ","
                        + (i % 2 * 2 - 1)),
            "--loss squared --adaptive --folds 5");
    assertThat(run.json().requiredAt("/risk/value").doubleValue()).isGreaterThan(0.85);
  }

  @Test
  void theNarrowerBoundCounts() {
    Run run =
        fit(DATA, NUMBER + "--penalty ridge --lambda 0.01 --lower class=b=0.25,0,x2=-inf,class=-9");
    assertThat(run.coefficient("x2")).isNegative();
    assertThat(run.coefficient("class=b")).isGreaterThanOrEqualTo(0.25);
    assertThat(List.of(run.coefficient("x3"), run.coefficient("x4"))).allMatch(value -> value >= 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "CLASSES --filter nu; --filter cannot be combined with --loss multinomial",
        "CLASSES --multiclass; --multiclass cannot be combined",
        "CLASSES --solver fista; 'fista' cannot fit the loss 'multinomial'",
        "CLASSES --metric auc; 'auc' does not suit",
        "CLASSES --positive a; --positive cannot be combined",
        "CLASSES --event x4; --event cannot be combined with --loss multinomial",
        "CLASSES --offset x4; --offset cannot be combined",
        "TARGETS --loss huber; cannot be combined with a second --target",
        "TARGETS --target u; named twice",
        "--target time --loss cox; --event",
        "--target v --event event; column 'v': the label is -",
        "--target time --event class; Name it with --positive",
        "--target class --loss squared; --loss multinomial fits them",
        "--target class --offset x4; --offset cannot be combined with the classes of 'class'",
        "NUMBER --group x1,x2; 'lasso' takes no groups",
        "NUMBER --penalty group-lasso --group x1,x2 --group x2,x3; 'x2' is in more than one"
            + " --group",
        "NUMBER --penalty group-lasso --group x1,x2 --lower 0; 'x1'",
        "NUMBER --lower x1=2 --upper 1; 'x1' has no coefficient between",
        "NUMBER --lower x9=0; In --lower",
        "NUMBER --lower x1; neither a number",
        "NUMBER --penalty-factor x1=-1; In --penalty-factor",
        "NUMBER --penalty none --relax; --relax needs a penalty",
        "NUMBER --relax --tune alo; relaxed",
        "NUMBER --lower 0 --solver amp; Solvers that can",
        "NUMBER --lower 0 --filter nu; --lower belongs to a penalised fit"
      },
      quoteCharacter = '"')
  void whatCannotBeDoneIsRefusedByName(String text, String words) {
    fit(DATA, flags(text)).refused(words);
  }

  @Test
  void tooLittleToFitOrToHoldOutIsRefused() {
    fit(rows("x,e,y", 20, i -> i % 3 + ",0," + i), "--event e").refused("no events");
    fit(rows("x,y", 20, i -> i + "," + (i < 2 ? "rare" + i : "usual")), "")
        .refused("1 row", "lambda");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--tune cv", "--nested 3", "--fold-column g"})
  void aClassOfOneRowIsOnlyTrainedOn(String flags) {
    IntFunction<String> row =
        i -> (i % 2 + (i * 37 % 61) / 40.0) + "," + i / 10 + "," + (i == 0 ? "rare" : "c" + i % 2);
    String ignore = flags.contains("column") ? "" : " --ignore g";
    JsonNode with = fit(rows("x,g,y", 60, row), flags + ignore).json();
    JsonNode without =
        fit(rows("x,g,y", 59, i -> row.apply(i + 1)), flags + ignore + " --loss multinomial")
            .json();
    assertThat(with.get("outputs").propertyNames()).containsExactly("c0", "c1", "rare");
    assertThat(with.at("/risk/value").doubleValue())
        .isCloseTo(without.at("/risk/value").doubleValue(), within(0.05));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--tune alo", "--tune cv"})
  void aStratumOfOneRowChangesNoCoefficient(String tuner) {
    IntFunction<String> row = i -> (i * 7 % 10 + i / 4) + "," + Math.min(i, 1) + ",1," + (i + 1);
    fit(rows("x,s,e,y", 40, row), "--event e --strata s " + tuner).succeeded();
    String free = "--event e --strata s --penalty none " + tuner;
    assertThat(fit(rows("x,s,e,y", 40, row), free).coefficient("x"))
        .isCloseTo(
            fit(rows("x,s,e,y", 39, i -> row.apply(i + 1)), free).coefficient("x"), within(1e-6));
  }

  @Test
  void aMonotoneLikelihoodHasNoAnswer() {
    fit(rows("x,y", 30, i -> i + ",c" + i / 10), "--loss multinomial --penalty none")
        .failed(3, "no finite optimum");
    fit(rows("x,e,y", 30, i -> i / 15 + ",1," + i), "--event e --penalty none")
        .failed(3, "no finite optimum");
  }

  @Test
  void eventsMayBeWordsAndColumnsFarFromZero() {
    IntFunction<String> data =
        shift ->
            rows(
                "x,e,y",
                40,
                i ->
                    (shift + i * 7 % 5 - i / 10)
                        + ","
                        + (shift == 0 ? (i % 4 > 0 ? "1" : "0") : (i % 4 > 0 ? "dead" : "alive"))
                        + ","
                        + i);
    fit(data.apply(0), "--event e --penalty none").succeeded();
    double near = predict("x|1", "--times 20").json().requiredAt("/0/survival/0").doubleValue();
    fit(data.apply(100_000), "--event e --positive dead --penalty none").succeeded();
    assertThat(predict("x|100001", "--times 20").json().requiredAt("/0/survival/0").doubleValue())
        .isCloseTo(near, CLOSE)
        .isBetween(0.1, 0.9);
  }

  @Test
  void samplesInMemoryFitAsTheirFileDoes() {
    List<ReferenceRow> rows = ReferenceRow.read("joint/data.csv");
    Function<String, double[]> column =
        name ->
            rows.stream()
                .mapToDouble(
                    row ->
                        name.equals("site")
                            ? row.text(name).compareTo("p") > 0 ? 1 : 0
                            : row.number(name))
                .toArray();
    Samples samples =
        Samples.of(
                DenseMatrix.wrapColumns(
                    rows.size(), new double[][] {column.apply("x1"), column.apply("x2")}),
                column.apply("time"))
            .withResponses(column.apply("time"), column.apply("event"), column.apply("site"));
    Onsager onsager = Onsager.create();
    Model inMemory =
        onsager
            .fit(samples, List.of("x1", "x2"))
            .loss(Spec.of("cox"))
            .lambda(0.02)
            .run()
            .model()
            .withTimes(5);
    Model fromFile =
        onsager
            .fit(DATA)
            .target("time")
            .event("event")
            .strata("site")
            .ignore("x3", "x4", "w", "o", "class", "u", "v")
            .lambda(0.02)
            .run()
            .model()
            .withTimes(5);
    assertThat(inMemory.strata().get("1").predict(1, 2).survival().get(0))
        .isCloseTo(fromFile.strata().get("south").predict(1, 2).survival().get(0), CLOSE);
    assertThat(inMemory.provenance().settings().intercept()).isFalse();
    assertThatThrownBy(() -> fromFile.predict(1, 2)).hasMessageContaining("strata()");
  }
}
