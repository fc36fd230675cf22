package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.Prediction;
import org.onsager.app.result.PredictionInterval;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.JsonNode;

/** {@code predict --interval} and {@code --explain}. */
class IntervalsAndSharesTest extends CommandFixture {
  private static final Onsager ONSAGER = Onsager.create();

  private static int poisson(double mean, Random random) {
    int count = -1;
    for (double time = 0; time < mean; count++) {
      time -= Math.log(random.nextDouble());
    }
    return count;
  }

  private static Samples counts(int rows, double level, double spread, Random random) {
    double[] x = Vectors.gaussian(rows, random);
    return Samples.of(
        DenseMatrix.wrapColumns(rows, x),
        Vectors.of(
            rows,
            i -> poisson(level * Math.exp(0.7 * x[i] + spread * random.nextGaussian()), random)));
  }

  /** The share of the chosen rows that the intervals hold. */
  private static double coverage(Model model, Samples rows, IntPredicate chosen) {
    List<Prediction> predictions = model.predict(rows.features(), rows.offsets(), rows.weights());
    return IntStream.range(0, rows.rows())
        .filter(chosen)
        .mapToDouble(
            i -> {
              PredictionInterval interval = predictions.get(i).interval().orElseThrow();
              return interval.low() <= rows.labels()[i] && rows.labels()[i] <= interval.high()
                  ? 1
                  : 0;
            })
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0", "20, 0.6"})
  void countsAreCoveredAtSmallAndLargePredictions(double level, double spread) {
    Random random = new Random(1);
    Model fitted =
        ONSAGER
            .fit(counts(4000, level, spread, random))
            .loss(Spec.of("poisson"))
            .lambda(1e-4)
            .run()
            .model();
    Model model = ONSAGER.parseModel(fitted.toJson()).withInterval(0.87);
    Samples unseen = counts(8000, level, spread, random);
    double[] x = unseen.features().column(0);
    assertThat(coverage(model, unseen, i -> x[i] < 0)).isCloseTo(0.87, within(0.03));
    assertThat(coverage(model, unseen, i -> x[i] > 0)).isCloseTo(0.87, within(0.03));
    assertThat(coverage(model, unseen, i -> true)).isCloseTo(0.87, within(0.02));
    assertThat(model.predict(-1.0)).isEqualTo(fitted.withInterval(0.87).predict(-1.0));
    if (level < 1) {
      assertThat(model.predict(-1.0).interval().orElseThrow().low()).isZero();
    }
  }

  @Test
  void endsAreOrderStatisticsOfTheLeftOutResiduals() {
    // The constant 10 is fitted, and leaving y out gives the residual (y − 10)·19/18.
    fit(rows("x,y", 19, i -> i % 2 + "," + (i + 1)), "--penalty lasso --lambda 100 --tune alo")
        .succeeded();
    Run run = predict("x|0", "--interval 0.8");
    assertThat(column(run, "low")[0]).isCloseTo(10 - 8 * 19.0 / 18, within(1e-4));
    assertThat(column(run, "high")[0]).isCloseTo(10 + 8 * 19.0 / 18, within(1e-4));
    predict("x|0", "--interval 0.95").refused("--interval 0.95", "Ask for 0.9 or less");
    predict("x|0", "--interval 90").refused("above 0 and below 1");
  }

  @Test
  void equalInputsDoNotSortTheResidualsByTheirLabels() {
    Random random = new Random(2);
    fit(
            rows(
                "x,y",
                1500,
                i -> i % 2 + "," + (5 * (i % 2) + (1 + 2 * (i % 2)) * random.nextGaussian())),
            "--lambda 1e-4 --tune alo")
        .succeeded();
    Run run = predict("x|0|1", "--interval 0.9");
    assertThat(column(run, "low")[0]).isCloseTo(-1.645, within(0.2));
    assertThat(column(run, "high")[0]).isCloseTo(1.645, within(0.2));
    assertThat(column(run, "high")[1]).isCloseTo(5 + 3 * 1.645, within(0.6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--lambda 1e-4 --tune cv", "--filter nu --stop cv"})
  void aMeanOfManyGetsANarrowInterval(String flags) {
    Random random = new Random(3);
    IntFunction<String> row =
        i -> {
          int weight = i % 2 == 0 ? 4 : 400;
          return i % 7
              + ","
              + weight
              + ","
              + (i % 7 + 2 * random.nextGaussian() / Math.sqrt(weight));
        };
    fit(rows("x,w,y", 1000, row), flags + " --weights w").succeeded();
    Run run = predict("x,w|3,4|3,100", "--interval 0.9");
    double[] widths = Vectors.plus(column(run, "high"), -1, column(run, "low"));
    assertThat(widths[0]).isCloseTo(2 * 1.645, within(0.3));
    assertThat(widths[1]).isCloseTo(widths[0] / 5, CLOSE);
    assertThat(predict("x|3", "--interval 0.9").succeeded().err()).contains("no column 'w'");
  }

  @Test
  void saysWhenZerosAloneExceedTheLevel() {
    fit(
            rows("x,y", 100, i -> i % 7 + "," + (i % 10 == 0 ? 1 : 0)),
            "--loss poisson --lambda 0.01 --tune alo")
        .succeeded();
    Run run = predict("x|3", "--interval 0.5");
    assertThat(column(run, "low")).containsExactly(0);
    assertThat(run.err()).contains("These cover 0.9");
  }

  @Test
  void refusesModelsWithNoIntervalOrNoShares() {
    fit("x,y|0,a|1,b|2,a|3,b", "--lambda 0.1").succeeded();
    predict("x|0", "--interval 0.9").refused("--interval", "a class");
    fit("x,e,y|0,1,1|2,1,2|1,0,3", "--loss cox --event e --lambda 0.1").succeeded();
    predict("x|0", "--interval 0.9").refused("--times");
    fit(D, "--filter nu --iterations 2 --kernel gaussian").succeeded();
    predict("x|0", "--interval 0.5").refused("--stop cv");
    predict("x|0", "--explain").refused("--explain", "--kernel");
  }

  @Test
  void sharesAreMeasuredFromTheAverageRow() {
    // y = 2x + 3·(c is b) + o, where the means of x and of that level are 1.5 and 0.25.
    fit("x,c,o,y|0,a,1,1|1,b,0,5|2,a,0,4|3,a,2,8", "--penalty none --offset o").succeeded();
    JsonNode row = predict("x,c,o|4,b,10", "--explain").json().get(0);
    assertThat(row.get("base").doubleValue()).isCloseTo(3.75, CLOSE);
    assertThat(row.get("offset").doubleValue()).isEqualTo(10);
    assertThat(row.at("/explain/x").doubleValue()).isCloseTo(5, CLOSE);
    assertThat(row.at("/explain/c").doubleValue()).isCloseTo(2.25, CLOSE);
    assertThat(run("--explain --format csv", "predict", model(), folder.resolve("new.csv")).out())
        .startsWith("prediction,link,base,offset,explain=x,explain=c\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--expand spline(x,3),u*c --missing level; 4",
        "--missing mean; 3",
        "--missing mean --loss multinomial; 3"
      })
  void sharesSumToTheLinkAndAverageZero(String flags, int inputs) {
    Path data =
        file(
            "data.csv",
            rows(
                "x,u,c,y",
                30,
                i -> i + "," + (i == 4 ? "" : i * i % 7) + ",k" + i % 4 + "," + i * i % 5));
    fit(data, "--target y --penalty ridge --lambda 0.1 " + flags).succeeded();
    JsonNode rows = run("--explain --format json", "predict", model(), data).json();
    for (JsonNode row : rows) {
      assertThat(row.get("explain").size()).isEqualTo(inputs);
      assertThat(
              row.get("base").doubleValue()
                  + row.get("explain").valueStream().mapToDouble(JsonNode::doubleValue).sum())
          .isCloseTo(row.get("link").doubleValue(), within(1e-12));
    }
    // Rows of different classes explain different links.
    for (String input :
        flags.contains("multinomial") ? List.<String>of() : rows.at("/0/explain").propertyNames()) {
      assertThat(
              rows.valueStream()
                  .mapToDouble(row -> row.get("explain").get(input).doubleValue())
                  .sum())
          .as(input)
          .isCloseTo(0, within(1e-10));
    }
  }

  @Test
  void explainsSparseRowsAndSeveralTargets() {
    Path sparse = file("data.libsvm", "2 1:1|3 2:1|5 1:1 2:1|4 1:2");
    fit(sparse, "--penalty none").succeeded();
    JsonNode first = run("--explain --format json", "predict", model(), sparse).json().get(0);
    assertThat(first.at("/explain/2").doubleValue()).isCloseTo(-1.5, CLOSE);

    fit(
            rows("x,y,z", 20, i -> i + "," + (i + i % 2) + "," + -2 * i),
            "--target z --penalty none --tune cv")
        .succeeded();
    JsonNode row = predict("x|0", "--explain --interval 0.8").json().get(0);
    assertThat(row.at("/explain/z/x").doubleValue()).isCloseTo(19, CLOSE);
    assertThat(row.at("/high/z").doubleValue()).isCloseTo(0, within(1e-6));
    assertThat(row.at("/high/y").doubleValue()).isGreaterThan(0.8);
  }
}
