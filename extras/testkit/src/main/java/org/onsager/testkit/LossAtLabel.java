package org.onsager.testkit;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Spec;

/**
 * A loss at one label is a convex function of one variable, and obeys the same laws as a penalty.
 */
record LossAtLabel(Loss loss, double label) implements Regularizer {
  @Override
  public double value(double x) {
    return loss.value(x, label);
  }

  @Override
  public double prox(double point, double step) {
    return loss.prox(point, step, label);
  }

  @Override
  public double proxSlope(double point, double step) {
    return loss.proxSlope(point, step, label);
  }

  @Override
  public double[] breakpoints(double step) {
    return loss.breakpoints(step, label);
  }

  @Override
  public Curvature curvature() {
    return loss.curvature();
  }

  @Override
  public Optional<Derivatives> derivatives() {
    return loss.derivatives()
        .map(
            both ->
                new Derivatives() {
                  @Override
                  public double first(double x) {
                    return both.first(x, label);
                  }

                  @Override
                  public double second(double x) {
                    return both.second(x, label);
                  }
                });
  }

  @Override
  public Optional<DoubleUnaryOperator> conjugate() {
    return loss.conjugate().map(conjugate -> dual -> conjugate.applyAsDouble(dual, label));
  }

  @Override
  public Spec spec() {
    return loss.spec();
  }
}
