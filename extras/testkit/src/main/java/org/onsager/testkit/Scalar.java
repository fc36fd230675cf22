package org.onsager.testkit;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;

/** A convex function of one variable: a penalty, or a loss at one label. */
interface Scalar {
  double value(double x);

  double prox(double point, double step);

  double proxSlope(double point, double step);

  double[] breakpoints(double step);

  Curvature curvature();

  Optional<Regularizer.Derivatives> derivatives();

  Optional<DoubleUnaryOperator> conjugate();

  /** The size of the numbers that the function's own arithmetic brings in; at least 1. */
  double scale();

  /** What a violation must add to identify this function. */
  String detail();

  record OfPenalty(Regularizer penalty) implements Scalar {
    @Override
    public double value(double x) {
      return penalty.value(x);
    }

    @Override
    public double prox(double point, double step) {
      return penalty.prox(point, step);
    }

    @Override
    public double proxSlope(double point, double step) {
      return penalty.proxSlope(point, step);
    }

    @Override
    public double[] breakpoints(double step) {
      return penalty.breakpoints(step);
    }

    @Override
    public Curvature curvature() {
      return penalty.curvature();
    }

    @Override
    public Optional<Regularizer.Derivatives> derivatives() {
      return penalty.derivatives();
    }

    @Override
    public Optional<DoubleUnaryOperator> conjugate() {
      return penalty.conjugate();
    }

    @Override
    public double scale() {
      return 1;
    }

    @Override
    public String detail() {
      return "";
    }
  }

  record OfLoss(Loss loss, double label) implements Scalar {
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
    public Optional<Regularizer.Derivatives> derivatives() {
      return loss.derivatives()
          .map(
              both ->
                  new Regularizer.Derivatives() {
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
    public double scale() {
      return 1 + Math.abs(label);
    }

    @Override
    public String detail() {
      return ", label " + label;
    }
  }
}
