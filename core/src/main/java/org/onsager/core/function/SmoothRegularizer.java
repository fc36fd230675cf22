package org.onsager.core.function;

import java.util.Optional;

/**
 * The short route to a smooth penalty: give its value and two derivatives, and inherit the rest.
 */
public abstract class SmoothRegularizer implements Regularizer, Regularizer.Derivatives {
  private final Loss.Derivatives ignoringLabel =
      new Loss.Derivatives() {
        @Override
        public double first(double coefficient, double label) {
          return SmoothRegularizer.this.first(coefficient);
        }

        @Override
        public double second(double coefficient, double label) {
          return SmoothRegularizer.this.second(coefficient);
        }
      };

  /** For a subclass, whose proximal map is then found numerically. */
  protected SmoothRegularizer() {}

  @Override
  public double prox(double point, double step) {
    return SmoothProx.solve(ignoringLabel, point, step, 0);
  }

  @Override
  public final double proxSlope(double point, double step) {
    return step == 0 ? 1 : 1 / (1 + step * second(prox(point, step)));
  }

  /** None. Override this if the second derivative jumps. */
  @Override
  public double[] breakpoints(double step) {
    return new double[0];
  }

  @Override
  public final Optional<Regularizer.Derivatives> derivatives() {
    return Optional.of(this);
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
