package org.onsager.testkit;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Spec;

/** |x| written out by hand, so that a test can spoil one method at a time. */
class SoftThreshold implements Regularizer {
  @Override
  public double value(double x) {
    return Math.abs(x);
  }

  @Override
  public double prox(double point, double step) {
    return Math.copySign(Math.max(0, Math.abs(point) - step), point);
  }

  @Override
  public double proxSlope(double point, double step) {
    return Math.abs(point) < step ? 0 : 1;
  }

  @Override
  public double[] breakpoints(double step) {
    return new double[] {-step, step};
  }

  @Override
  public Optional<DoubleUnaryOperator> conjugate() {
    return Optional.of(u -> Math.abs(u) <= 1 ? 0 : Double.POSITIVE_INFINITY);
  }

  @Override
  public Spec spec() {
    return Spec.of("soft");
  }
}
