package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags, refusals and exit codes of a plain fit, against closed forms. */
class FitCommandTest extends CommandFixture {
  @ParameterizedTest
  @CsvSource({
    "--lambda 0.5, 1.5",
    "--lambda 0, 2",
    "--penalty none, 2",
    "--penalty ridge --lambda 1, 1",
    "--lambda 9 --unpenalized X, 2"
  })
  void slopeOfD(String flags, double slope) {
    Run run = fit(D, flags);
    assertThat(run.coefficient("x")).isCloseTo(slope, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(3, CLOSE);
  }

  @Test
  void separableDataHaveNoAnswerAndLeaveNoModel() {
    fit("x,y|1,0|2,0|3,1|4,1", "--penalty none").failed(3, "no finite optimum", "penalty");
    assertThat(model()).doesNotExist();
  }

  @Test
  void poissonTakesZerosAndOffsetsButNoNegativeCount() {
    Run run = fit("x,o,y|0,1,0|0,1,2|1,1,0|1,1,6", "--loss poisson --penalty none --offset o");
    assertThat(run.coefficient("x")).isCloseTo(Math.log(3), CLOSE);
    assertThat(run.number("intercept")).isCloseTo(-1, CLOSE);
    assertThat(column(predict("x,o|1,2", ""), "prediction")[0]).isCloseTo(3 * Math.E, within(1e-6));
    predict("x|1", "").refused("'o'", "offset");
    fit("x,y|NA,1||2,0|3,-1", "--loss poisson --lambda 1 --missing drop")
        .refused("data.csv, row 3 (line 5)", "'y'", "-1");
  }

  @Test
  void positiveClassDoesNotDependOnRowOrder() {
    Run forward = fit("x,y|0,no|0,no|0,yes|1,no|1,yes|1,yes", "--penalty none");
    Run backward = fit("x,y|1,yes|1,yes|1,no|0,yes|0,no|0,no", "--penalty none");
    assertThat(forward.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(backward.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(model()).content().contains("\"positive\": \"yes\"");
    assertThat(fit("x,y|0,9|1,10|0,10|1,9", "--lambda 1").number("positiveClass")).isEqualTo(10);
  }

  @Test
  void binaryLossNeedsTwoClasses() {
    fit("x,y|1,a|2,b|3,c", "--loss logistic --lambda 1").refused("a, b, c", "--multiclass");
    assertThat(fit("x,y|1,a|2,b|3,c", "--lambda 1").json().get("outputs")).hasSize(3);
    fit("x,y|1,1|2,1", "--loss hinge --lambda 1").refused("only one class");
    assertThat(fit("x,y" + "|1,1|2,2|3,3".repeat(3), "--lambda 1").succeeded().err())
        .contains("--multiclass");
  }
}
