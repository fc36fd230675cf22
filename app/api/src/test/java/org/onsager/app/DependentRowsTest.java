package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/** The risk of a default fit, beside its error on rows that come as new ones would. */
class DependentRowsTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final LocalDate FIRST = LocalDate.of(2022, 1, 1);

  @TempDir Path folder;
  private final Random random = new Random(1);

  private Path file(String name, String header, int width, List<String> rows) throws IOException {
    List<String> lines = new ArrayList<>(rows);
    lines.add(
        0,
        header + IntStream.range(0, width).mapToObj(j -> ",x" + j).collect(Collectors.joining()));
    return Files.write(folder.resolve(name), lines);
  }

  private double[] normal(int size) {
    return Vectors.of(size, j -> random.nextGaussian());
  }

  private static String cells(double[] values) {
    return Arrays.stream(values)
        .mapToObj(value -> "," + (float) value)
        .collect(Collectors.joining());
  }

  private static List<String> rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.toCollection(ArrayList::new));
  }

  private static double risk(FitResult fit) {
    return fit.risk().orElseThrow().risk().value();
  }

  private static String reason(FitResult fit) {
    return fit.risk().orElseThrow().reason();
  }

  private Path rarePositives(String name, int size, int copies) throws IOException {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      double[] x = normal(60);
      boolean positive = i % 20 == 0;
      x[0] += positive ? 0.8 : 0;
      rows.addAll(Collections.nCopies(positive ? copies : 1, (positive ? 1 : 0) + cells(x)));
    }
    Collections.shuffle(rows, random);
    return file(name, "y", 60, rows);
  }

  @Test
  void copiesOfRarePositivesAreHeldOutTogether() throws IOException {
    Path test = rarePositives("test.csv", 2000, 1);
    Path training = test;
    double optimism = 0;
    for (int trial = 0; trial < 6; trial++) {
      training = rarePositives("training.csv", 500, 3);
      FitResult fit = ONSAGER.fit(training).target("y").metric(Metric.AUC).test(test).run();
      assertThat(reason(fit))
          .isEqualTo("Copies were held out together, because 50 rows repeat the inputs of others.");
      optimism += (risk(fit) - fit.test().orElseThrow().metrics().get("auc")) / 6;
    }
    assertThat(optimism).isCloseTo(0, within(0.1));
    FitResult leaky =
        ONSAGER.fit(training).target("y").metric(Metric.AUC).tune(Spec.of("alo")).run();
    assertThat(risk(leaky)).isGreaterThan(0.85);
    assertThat(leaky.notices()).anyMatch(notice -> notice.contains("The risk is too low"));
  }

  private Path patients(String name, int count, String prefix, double jitter) throws IOException {
    List<String> rows = new ArrayList<>();
    for (int patient = 0; patient < count; patient++) {
      double[] fixed = normal(40);
      double effect = 1.5 * random.nextGaussian();
      for (int visit = 0; visit < 10; visit++) {
        double[] x = Vectors.plus(fixed, jitter, normal(40));
        x[0] = random.nextGaussian();
        rows.add(prefix + patient + "," + (x[0] + effect + 0.5 * random.nextGaussian()) + cells(x));
      }
    }
    Collections.shuffle(rows, random);
    return file(name, "patient,y", 40, rows);
  }

  /** In turn: names, numbers, measurements that are only near each other, and no ignored column. */
  @ParameterizedTest
  @CsvSource({"P, 0, patient", "'', 0, patient", "P, 0.3, patient", "'', 0, ''"})
  void patientsAreHeldOutWhole(String prefix, double jitter, String ignored) throws IOException {
    Fitting fitting =
        ONSAGER
            .fit(patients("training.csv", 50, prefix, jitter))
            .target("y")
            .test(patients("test.csv", 300, prefix, jitter));
    FitResult fit = (ignored.isEmpty() ? fitting : fitting.ignore(ignored)).run();
    double truth = fit.testError().orElseThrow().value();
    assertThat(reason(fit)).startsWith("Rows that share a value of '" + ignored);
    assertThat(truth).isLessThan(3.3);
    assertThat(risk(fit)).isCloseTo(truth, within(0.4 * truth));
  }

  @ParameterizedTest
  @CsvSource({"3, true", "0, false"})
  void anIdThatRepeatsNamesGroupsIfMostInputsAreFixedWithinIt(int fixed, boolean grouped)
      throws IOException {
    List<String> rows = new ArrayList<>();
    for (int customer = 0; customer < 100; customer++) {
      double[] own = normal(fixed);
      for (int loan = 0; loan < 4; loan++) {
        rows.add(customer + cells(normal(1)) + cells(own) + cells(normal(5 - fixed)));
      }
    }
    FitResult fit = ONSAGER.fit(file("loans.csv", "customer_id,y", 5, rows)).target("y").run();
    assertThat(reason(fit).startsWith("Rows that share a value of 'customer_id'"))
        .isEqualTo(grouped);
  }

  @Test
  void aRateThatIsAHundredTimesTooSmallIsFarFromItsRange() throws IOException {
    Path training = file("rates.csv", "y,rate", 0, rows(19, i -> i % 5 + "," + (4 + i) + "%"));
    Model model = ONSAGER.fit(training).target("y").lambda(0.01).run().model();
    Path fresh = file("new.csv", "rate", 0, List.of("0.04", "0.22", "3", "0", "25%"));
    assertThat(model.predict(DataFile.of(fresh), List.of(), row -> {}))
        .singleElement()
        .asString()
        .contains("far outside their training range: 2 in 'rate'");
  }

  @Test
  void everyKindOfFitHoldsPatientsOutAndTheReportSaysForWhom() throws IOException {
    Path file = patients("training.csv", 30, "P", 0);
    FitResult nested = ONSAGER.fit(file).target("y").ignore("patient").nested(3).run();
    assertThat(nested.nestedRisk().orElseThrow().risk().value()).isGreaterThan(1.5);
    assertThat(nested.report().html())
        .contains("It holds for rows with new values of")
        .doesNotContain("Yes");
    assertThat(
            ONSAGER
                .fit(file)
                .target("y")
                .ignore("patient")
                .tune(Spec.of("alo"))
                .run()
                .report()
                .html())
        .contains("It holds only for rows drawn at random");
    assertThat(reason(ONSAGER.fit(file).target("y").ignore("patient").filter(Spec.of("nu")).run()))
        .contains("'patient'");
    assertThat(reason(ONSAGER.fit(file).targets("y", "x0").ignore("patient").run()))
        .contains("'patient'");
  }

  @Test
  void samplesInMemoryThatRepeatTheirInputsAreHeldOutTogether() {
    double[][] distinct = IntStream.range(0, 40).mapToObj(i -> normal(30)).toArray(double[][]::new);
    double[] effects = normal(40);
    Samples samples =
        Samples.of(
            DenseMatrix.ofRows(
                IntStream.range(0, 200).mapToObj(i -> distinct[i % 40]).toArray(double[][]::new)),
            Vectors.of(200, i -> effects[i % 40] + 0.1 * random.nextGaussian()));
    assertThat(risk(ONSAGER.fit(samples).run())).isGreaterThan(0.6);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void daysWhoseLevelWandersArePredictedFromEarlierOnes(boolean ignored) throws IOException {
    double[] walks = new double[5];
    List<String> rows =
        rows(
            730,
            day -> {
              Arrays.setAll(walks, j -> walks[j] + 0.4 * random.nextGaussian());
              double x = random.nextGaussian();
              return FIRST.plusDays(day)
                  + ","
                  + (walks[4] + x + random.nextGaussian())
                  + cells(new double[] {x, walks[0], walks[1], walks[2], walks[3]});
            });
    Collections.shuffle(rows, random);
    Path file = file("days.csv", "date,y", 5, rows);
    Fitting fitting = ONSAGER.fit(file).target("y");
    FitResult fit = (ignored ? fitting.ignore("date") : fitting).run();
    assertThat(reason(fit)).contains("in the order of 'date', because residuals are correlated");
    assertThat(fit.forecast().orElseThrow().reason()).contains("later rows");
    FitResult old = fitting.tune(Spec.of("cv")).run();
    assertThat(reason(old)).isEmpty();
    assertThat(risk(fit)).isGreaterThan(1.3 * risk(old));
    if (ignored) {
      assertThat(risk(fit)).isEqualTo(risk(ONSAGER.fit(file).target("y").timeColumn("date").run()));
    }
  }

  @Test
  void aFoldColumnOfManyValuesIsDealtIntoFolds() throws IOException {
    Path file =
        file(
            "groups.csv",
            "few,many,y",
            2,
            rows(4000, i -> i % 15 + "," + i / 2 + cells(normal(3))));
    assertThat(folds(ONSAGER.fit(file).foldColumn("many"))).isEqualTo(10);
    assertThat(folds(ONSAGER.fit(file).foldColumn("few"))).isEqualTo(15);
    assertThat(folds(ONSAGER.fit(file).foldColumn("few").folds(10))).isEqualTo(10);
  }

  private static int folds(Fitting fitting) {
    Provenance provenance = fitting.target("y").lambda(0.1).run().model().provenance();
    return ((Provenance.Penalized) provenance.settings())
        .tuning()
        .orElseThrow()
        .folds()
        .orElseThrow();
  }

  /** Numbers of every coarseness that share a factor, categories, dates, and ignored columns. */
  private Path independent(int seed) throws IOException {
    int width = 1 + random.nextInt(seed % 2 == 0 ? 4 : 14);
    double shared = new double[] {0, 0.5, 0.95}[seed % 3];
    double[] units =
        Vectors.of(
            width + 1,
            j ->
                new double[] {1e-6, 0.05, 0.5, 1, 2.5}
                    [seed % 7 < 5 ? seed % 7 : random.nextInt(5)]);
    int levels = 2 + random.nextInt(seed % 4 == 0 ? 25 : 4);
    int days = seed % 5 < 2 ? 1 + random.nextInt(900) : 0;
    boolean classes = seed % 8 < 3;
    List<String> rows =
        rows(
            60 + random.nextInt(500),
            i -> {
              double factor = random.nextGaussian();
              double[] x =
                  Vectors.of(
                      width + 1,
                      j ->
                          units[j]
                              * Math.rint(
                                  (shared * factor
                                          + Math.sqrt(1 - shared * shared) * random.nextGaussian())
                                      / units[j]));
              int level = random.nextInt(levels);
              int day = random.nextInt(days + 1);
              double y =
                  x[0] + level % 2 + day / 500.0 + random.nextGaussian() * Math.exp(day / 900.0);
              return (classes ? y > 1.5 ? "1" : "0" : seed % 8 == 3 ? Math.round(y) : y)
                  + ","
                  + i
                  + ",s"
                  + random.nextInt(30)
                  + ","
                  + x[width]
                  + ",l"
                  + level
                  + ","
                  + (days > 0 ? FIRST.plusDays(day) : "0")
                  + cells(Arrays.copyOf(x, width));
            });
    Collections.sort(rows);
    return file("independent.csv", "y,id,site,other,level,date", width, rows);
  }

  @Tag("slow")
  @Test
  void independentRowsRaiseFewerThanTwoAlarmsInAHundred() throws IOException {
    List<String> alarms = new ArrayList<>();
    for (int seed = 0; seed < 200; seed++) {
      String reason =
          reason(
              ONSAGER
                  .fit(independent(seed))
                  .target("y")
                  .ignore("id", "site", "other")
                  .lambda(0.01)
                  .tune(Spec.of("auto"))
                  .run());
      if (!reason.startsWith("Leave-one-out") && !reason.startsWith("K-fold")) {
        alarms.add(seed + ": " + reason);
      }
    }
    assertThat(alarms).hasSizeLessThan(4);
  }
}
