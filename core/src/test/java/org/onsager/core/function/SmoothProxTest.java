package org.onsager.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.core.NoAnswerException;
import org.onsager.core.plugin.Spec;

final class SmoothProxTest {
  private record Given(DoubleUnaryOperator slope, DoubleUnaryOperator bend)
      implements Loss.Derivatives {
    @Override
    public double first(double x, double label) {
      return slope.applyAsDouble(x);
    }

    @Override
    public double second(double x, double label) {
      return bend.applyAsDouble(x);
    }
  }

  /** Derivatives that overflow, flatten out, vanish at the minimum, and send Newton in circles. */
  static Stream<Loss.Derivatives> functions() {
    return Stream.of(
        new Given(Math::exp, Math::exp),
        new Given(Math::sinh, Math::cosh),
        new Given(Math::tanh, x -> 1 / Math.pow(Math.cosh(x), 2)),
        new Given(x -> x * x * x, x -> 3 * x * x),
        new Given(Math::atan, x -> 1 / (1 + x * x)));
  }

  @ParameterizedTest
  @MethodSource("functions")
  void theRootIsBracketedToRoundingAtExtremes(Loss.Derivatives f) {
    for (double size : new double[] {0, 1e-12, 0.5, 3, 700, 709.5, 720, 1e6, 1e15, 1e100}) {
      for (double point : new double[] {size, -size}) {
        for (int power = -15; power <= 15; power++) {
          double step = Math.pow(10, power);
          double x = SmoothProx.solve(f, point, step, 0);
          double noise = 1e-14 * (Math.abs(x) + Math.abs(point) / (1 + step * f.second(x, 0)));
          DoubleUnaryOperator residual = u -> u - point + step * f.first(u, 0);
          String input = "point " + point + ", step " + step + ", prox " + x;
          assertThat(residual.applyAsDouble(x - noise)).as(input).isLessThanOrEqualTo(0);
          assertThat(residual.applyAsDouble(x + noise)).as(input).isGreaterThanOrEqualTo(0);
        }
      }
    }
  }

  @Test
  void aNaNDerivativeIsAnErrorAndNotAnAnswer() {
    assertThatThrownBy(() -> SmoothProx.solve(new Given(x -> Double.NaN, x -> 1), 1, 1, 0))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContaining("NaN");
  }

  @Test
  void aSmoothPenaltyInheritsItsProx() {
    Regularizer quartic =
        new SmoothRegularizer() {
          @Override
          public double value(double x) {
            return x * x * x * x / 4;
          }

          @Override
          public double first(double x) {
            return x * x * x;
          }

          @Override
          public double second(double x) {
            return 3 * x * x;
          }

          @Override
          public Spec spec() {
            return Spec.of("quartic");
          }
        };
    assertThat(quartic.prox(10, 1)).isCloseTo(2, within(1e-15));
    assertThat(quartic.proxSlope(10, 1)).isCloseTo(1.0 / 13, within(1e-15));
    assertThat(quartic.prox(10, 0)).isEqualTo(10);
  }

  /**
   * Below its threshold this penalty leaves (point/step)¹⁰⁰, which may be near the least double.
   */
  @Test
  void findsRootsFarSmallerThanThePoint() {
    Loss.Derivatives power =
        new Loss.Derivatives() {
          @Override
          public double first(double x, double label) {
            return Math.copySign(Math.pow(Math.abs(x), 0.01), x);
          }

          @Override
          public double second(double x, double label) {
            return 0.01 * Math.pow(Math.abs(x), -0.99);
          }
        };
    for (double point : new double[] {0.5, -0.1, 0.002}) {
      assertThat(SmoothProx.solve(power, point, 1, 0) / Math.copySign(Math.pow(point, 100), point))
          .isCloseTo(1, within(1e-9));
    }
    assertThat(SmoothProx.solve(power, 1e-5, 1, 0)).isCloseTo(0, within(1e-300));
  }
}
