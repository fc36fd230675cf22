package org.onsager.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.SparseMatrix;

/** The checks against closed forms, since every published ratio rests on them. */
class RulesTest {
  /**
   * Orthogonal columns with means 1 and 0 and deviations 1 and 3; y = 5 + 2u + v in their
   * standardised forms.
   */
  private static final Samples ORTHOGONAL =
      Samples.of(
          DenseMatrix.wrapColumns(4, new double[] {2, 2, 0, 0}, new double[] {3, -3, 3, -3}),
          new double[] {8, 6, 4, 2});

  private static double measure(Rule rule, double... answer) {
    return rule.measure().applyAsDouble(answer);
  }

  @Test
  void softThresholdingIsOptimalAndNothingElse() {
    Rule path = Rules.optimal(ORTHOGONAL, false, 1.5, 0.25);
    assertThat(measure(path, 4.5, 0.5, 0, 3.25, 1.75, 0.25)).isCloseTo(0, within(1e-14));
    assertThat(measure(path, 4.5, 0.5, 0, 3.25, 1.75, 0))
        .as("a missed column")
        .isCloseTo(3, within(1e-14));
    assertThat(measure(path, 4.5, 0.5, 0, 3, 2, 0.25))
        .as("no shrinkage")
        .isCloseTo(1, within(1e-14));
    assertThat(measure(path, 4.8, 0.5, 0, 3.25, 1.75, 0.25))
        .as("the intercept")
        .isCloseTo(0.2, within(1e-14));
    assertThat(measure(path, 4.5, 0.5, 0)).as("a short path").isInfinite();
    assertThat(
            path.accepts(
                measure(path, 4.5, Double.NaN, 0, 3.25, 1.75, 0.25), OptionalDouble.empty()))
        .contains(false);
  }

  @Test
  void theGridStartsAtTheLargestCorrelation() {
    double[] grid = new LassoConditions(ORTHOGONAL, false).grid();
    assertThat(grid).hasSize(100);
    assertThat(grid[0]).isCloseTo(2, within(1e-14));
    assertThat(grid[99]).isCloseTo(2e-3, within(1e-14));
  }

  /** The standardised column equals the labels, so the margin m solves 1/(1 + eᵐ) = λ. */
  @Test
  void aSparseLogisticFitHasItsClosedForm() {
    Samples samples =
        Samples.of(SparseMatrix.builder().add(0, 0, 4).build(2, 2), new double[] {1, -1});
    Rule rule = Rules.optimal(samples, true, 0.2);
    assertThat(measure(rule, -Math.log(4), Math.log(4) / 2, 0)).isCloseTo(0, within(1e-14));
    assertThat(measure(rule, 0, 0, 0)).isCloseTo(1.5, within(1e-14));
  }

  @Test
  void objectivesAndErrorsAreMeans() {
    Samples samples =
        Samples.of(DenseMatrix.wrapColumns(2, new double[] {1, 0.25}), new double[] {1, -1});
    assertThat(measure(Rules.hingeObjective(samples, 0.5), 0, 2)).isEqualTo(0.75 + 1);
    assertThat(measure(Rules.testError(samples, false), 0, 2)).isEqualTo((1 + 2.25) / 2);
    assertThat(measure(Rules.testError(samples, true), 0, 0)).isCloseTo(Math.log(2), within(1e-15));
  }

  @Test
  void aTunedErrorMayExceedThePeersByOnePercent() {
    Rule rule = Rules.testError(ORTHOGONAL, false);
    assertThat(rule.accepts(1.009, OptionalDouble.of(1))).contains(true);
    assertThat(rule.accepts(1.011, OptionalDouble.of(1))).contains(false);
    assertThat(rule.accepts(0, OptionalDouble.empty())).isEmpty();
  }
}
