package org.onsager.testkit;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.Spec;

/** log cosh(z − y), by the smooth route. */
class LogCosh extends SmoothLoss {
  LogCosh() {
    super(LabelDomain.REAL);
  }

  @Override
  public double value(double prediction, double label) {
    double size = Math.abs(prediction - label);
    return size + Math.log1p(Math.exp(-2 * size)) - Math.log(2);
  }

  @Override
  public double first(double prediction, double label) {
    return Math.tanh(prediction - label);
  }

  @Override
  public double second(double prediction, double label) {
    double cosh = Math.cosh(prediction - label);
    return 1 / (cosh * cosh);
  }

  @Override
  public Curvature curvature() {
    return new Curvature(0, 1);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(z -> z);
  }

  @Override
  public Spec spec() {
    return Spec.of("log-cosh");
  }
}
