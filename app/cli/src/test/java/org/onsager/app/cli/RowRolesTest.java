package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import tools.jackson.databind.JsonNode;

/** Counts, class weights, exposures and the kinds of standard error. */
class RowRolesTest extends CommandFixture {
  private static final String TABLE = "treated,y,n|0,0,700|0,1,300|1,0,400|1,1,600";

  private static double error(Run run, String name) {
    return run.json().at("/standardErrors/coefficients/" + name).doubleValue();
  }

  @Test
  void countsGiveTheLogOddsRatioOfATable() {
    Run exact = fit(TABLE, "--counts n --penalty none");
    assertThat(exact.coefficient("treated")).isCloseTo(Math.log(3.5), CLOSE);
    assertThat(error(exact, "treated"))
        .isCloseTo(Math.sqrt(1 / 700.0 + 1 / 300.0 + 1 / 400.0 + 1 / 600.0), CLOSE);
    assertThat(exact.number("rows")).isEqualTo(2000);
    assertThat(fit(TABLE, "--counts n").coefficient("treated")).isCloseTo(1.25, within(0.01));
    assertThat(Onsager.create().load(model()).provenance().data().counts()).contains("n");
    assertThat(fit(TABLE, "--weights n").succeeded().err())
        .contains("whole rows are held out", "--counts");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--tune gcv",
        "--folds 5 --select 1se",
        "--metric auc",
        "--folds 4 --metric auc",
        "--weights w --tune alo --class-weights balanced",
        "--fold-column w",
        "--loss hinge --penalty ridge --folds 3 --lambda 0.01,0.1,1",
        "--penalty none --tune alo --errors sandwich --weights w"
      })
  void countsAreTheExpandedFile(String flags) {
    SplittableRandom random = new SplittableRandom(4);
    StringBuilder counted = new StringBuilder("a,b,w,y,n");
    StringBuilder expanded = new StringBuilder("a,b,w,y");
    for (int i = 0; i < 60; i++) {
      double a = random.nextGaussian();
      String row =
          "|"
              + a
              + ","
              + random.nextDouble()
              + ","
              + (0.5 + i % 3)
              + ","
              + (a > random.nextGaussian() ? 1 : 0);
      int count = random.nextInt(6);
      counted.append(row).append(",").append(count);
      expanded.append(row.repeat(count));
    }
    JsonNode actual =
        fit(counted.toString(), flags + " --counts n --test " + folder.resolve("data.csv")).json();
    JsonNode expected =
        fit(expanded.toString(), flags + " --test " + folder.resolve("data.csv")).json();
    for (String key :
        List.of(
            "/rows",
            "/lambda",
            "/coefficients/a",
            "/risk/value",
            "/risk/standardError",
            "/standardErrors/coefficients/a",
            "/testError")) {
      assertThat(actual.at(key).asDouble(0))
          .as(key)
          .isCloseTo(expected.at(key).asDouble(0), within(1e-6));
    }
  }

  @Test
  void countsTooLargeToDealOneByOneAreDrawn() {
    Run run = fit("treated,y,n|0,0,7e9|0,1,3e9|1,0,4e9|1,1,6e9|2,1,3", "--counts n --folds 5");
    double entropy =
        -(0.7 * Math.log(0.7) + 0.3 * Math.log(0.3) + 0.4 * Math.log(0.4) + 0.6 * Math.log(0.6))
            / 2;
    assertThat(run.json().at("/risk/value").doubleValue()).isCloseTo(entropy, within(1e-6));
  }

  @Test
  void whatCannotBeCombinedIsRefusedByName() {
    fit("x,y,n|1,2,1|2,3,1.5|3,5,1", "--counts n").refused("row 2", "whole number", "--weights");
    fit(TABLE, "--counts n --filter nu").refused("--counts", "--filter");
    fit(TABLE, "--offset n --exposure n").refused("--offset", "--exposure");
    fit(D, "--class-weights balanced").refused("--class-weights", "quantity");
    fit(D, "--errors sandwich").refused("--errors", "--penalty none");
    fit(D, "--errors sandwich --penalty none --loss absolute").refused("--errors", "kink");
    fit(D, "--errors classical --penalty none --loss huber").refused("--errors", "likelihood");
    fit(D, "--errors sandwich --filter nu").refused("--errors");
  }

  @Test
  void theSummarySaysHowWeightsAreRead() {
    String rows = "x,y,w|1,1,10|2,3,20|3,2,10|4,5,20|5,4,";
    assertThat(
            run("--target y --weights w --penalty none", "fit", file("a.csv", rows + "10")).out())
        .contains("sandwich", "read as relative");
  }

  /** The slope is a difference of weighted means, each with the variance Σw²r²/(Σw)². */
  @Test
  void theSandwichSquaresRelativeWeights() {
    Run run =
        fit(
            "x,y,w|0,0,0.5|0,4,1.5|1,1,1|1,3,1|1,8,2",
            "--weights w --penalty none --errors sandwich");
    double variance = (0.25 * 9 + 2.25 * 1) / 4 + (16 + 4 + 4 * 9) / 16.0;
    assertThat(error(run, "x")).isCloseTo(Math.sqrt(variance * 5 / 3), CLOSE);
  }

  /** A group's log mean has the sandwich variance Σr²/(Σy)². */
  @Test
  void overdispersionIsPrintedAndTheSandwichMendsIt() {
    String counts = rows("x,y", 40, i -> i % 2 + "," + (i % 4 < 2 ? 0 : 10 + 10 * (i % 2)));
    Run classical = fit(counts, "--loss poisson --penalty none");
    assertThat(classical.number("dispersion")).isCloseTo((20 * 5 + 20 * 10) / 38.0, CLOSE);
    assertThat(classical.err()).contains("too small", "--errors sandwich");
    Run sandwich = fit(counts, "--loss poisson --penalty none --errors sandwich");
    assertThat(error(sandwich, "x")).isCloseTo(Math.sqrt((1 / 20.0 + 1 / 20.0) * 40 / 38), CLOSE);
    assertThat(sandwich.err()).isEmpty();
  }

  @Test
  void anExposureIsLoggedInFittingAndPredicting() {
    String rates = "x,t,y|0,100,3|0,300,5|1,50,4|1,150,8";
    Run run = fit(rates, "--loss poisson --penalty none --exposure t");
    assertThat(run.coefficient("x")).isCloseTo(Math.log(3), CLOSE);
    assertThat(run.err()).isEmpty();
    assertThat(column(predict("t,x|1000,0|10,1", ""), "prediction"))
        .containsExactly(new double[] {20, 0.6}, within(1e-6));
    predict("t,x|0,1", "").refused("row 1", "exposure is 0");
    fit(rates + "|1,-2,0", "--loss poisson --exposure t").refused("row 5", "must be positive");
    assertThat(fit(rates, "--loss poisson --penalty none --offset t").err()).contains("--exposure");
    assertThat(fit(rates, "--penalty none --exposure t").err()).contains("--loss poisson");
  }

  @Test
  void theDataTellASmallExposureFromItsLogarithm() {
    String years = rows("x,t,y", 36, i -> i % 2 + "," + (1 + i % 9) + "," + 3 * (1 + i % 9));
    assertThat(fit(years, "--loss poisson --lambda 1 --offset t").err()).contains("--exposure");
    String logs =
        rows("x,t,y", 36, i -> i % 2 + "," + (1 + i % 9) + "," + Math.round(Math.exp(i % 9)));
    assertThat(fit(logs, "--loss poisson --lambda 1 --offset t").succeeded().err()).isEmpty();
  }

  @Test
  void balancedClassesHaveEvenOdds() {
    Run two = fit("x,y|1,a|2,a|3,a|4,b|5,a", "--class-weights balanced --lambda 100");
    assertThat(two.number("intercept")).isCloseTo(0, CLOSE);
    Run three =
        fit(
            "x,y|1,a|2,a|3,a|4,b|5,a|6,c|7,c",
            "--class-weights balanced --lambda 100 --multiclass");
    assertThat(three.json().at("/classes/b/intercept").doubleValue())
        .isCloseTo(Math.log(0.5), CLOSE);
  }
}
