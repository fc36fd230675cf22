package org.onsager.scorer.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 - x - (2 - x) * 3 | 5 | 5",
        "8 / x / 2 + 8 / (x / 2) | 4 | 5",
        "--x * -(x + 1) | 2 | -6",
        "pow(x, 1.5) + min(x, 1) + max(x, 100) + abs(-x) + sqrt(x) | 4 | 115",
        "-expm1(-exp(log(x))) | 1e-30 | 1e-30",
        "log1p(x) * 1E+20 | 1e-20 | 1",
        "logistic(x) | 800 | 1",
        "log(logistic(x)) | -700 | -700"
      })
  void evaluatesAndWritesWhatItRead(String text, double x, double value) {
    Expression expression = Expression.parse(text);
    assertThat(expression.applyAsDouble(x)).isCloseTo(value, withinPercentage(1e-12));
    assertThat(expression.compiled(2).apply(new double[] {0, x})[1])
        .isEqualTo(expression.applyAsDouble(x));
    assertThat(expression).hasToString(text);
  }

  /** From R's pnorm. */
  @ParameterizedTest
  @CsvSource({
    "-37, 5.7255712225245771e-300",
    "-20, 2.7536241186062337e-89",
    "-9.25, 1.1224633591327984e-20",
    "-9, 1.1285884059538408e-19",
    "-5, 2.8665157187919391e-07",
    "-1, 0.15865525393145705",
    "-0.125, 0.45026177516988714",
    "0, 0.5",
    "2, 0.97724986805182079"
  })
  void theNormalKeepsItsDigitsInTheTail(double z, double chance) {
    assertThat(Expression.parse("normal(x)").applyAsDouble(z))
        .isCloseTo(chance, withinPercentage(2e-13));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cosh(x) | 'cosh' is unknown",
        "x + | ends too soon",
        "2 x | 'x' is unknown or out",
        "pow(x) | takes 2",
        "1e999 | finite"
      })
  void namesWhatItCannotRead(String text, String words) {
    assertThatThrownBy(() -> Expression.parse(text)).hasMessageContainingAll(text, words);
  }

  @Test
  void refusesWhatWouldOverflowTheStack() {
    assertThatThrownBy(() -> Expression.parse("(".repeat(100_000)))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
