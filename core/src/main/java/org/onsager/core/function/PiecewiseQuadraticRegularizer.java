package org.onsager.core.function;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * The short route to a penalty with kinks or walls: declare its knots and pieces, and inherit the
 * rest.
 */
public abstract class PiecewiseQuadraticRegularizer implements Regularizer {
  private final PiecewiseQuadratic shape;
  private final Optional<Derivatives> derivatives;

  /** The penalty whose f is {@code shape}. A forbidden piece makes a constraint. */
  protected PiecewiseQuadraticRegularizer(PiecewiseQuadratic shape) {
    this.shape = shape;
    this.derivatives =
        shape.isDifferentiable() ? Optional.of(new ShapeDerivatives()) : Optional.empty();
  }

  @Override
  public final double value(double coefficient) {
    return shape.value(coefficient);
  }

  @Override
  public final double prox(double point, double step) {
    return shape.prox(point, step, 0);
  }

  @Override
  public final double proxSlope(double point, double step) {
    return shape.proxSlope(point, step);
  }

  @Override
  public final double[] breakpoints(double step) {
    return shape.breakpoints(step);
  }

  @Override
  public final Optional<Derivatives> derivatives() {
    return derivatives;
  }

  @Override
  public final Optional<PiecewiseQuadratic> pieces() {
    return Optional.of(shape);
  }

  @Override
  public final Curvature curvature() {
    return shape.curvature();
  }

  @Override
  public final Optional<DoubleUnaryOperator> conjugate() {
    return Optional.of(shape::conjugate);
  }

  @Override
  public String toString() {
    return spec().toString();
  }

  private final class ShapeDerivatives implements Derivatives {
    @Override
    public double first(double coefficient) {
      return shape.slopeAfter(coefficient);
    }

    @Override
    public double second(double coefficient) {
      return shape.piece(shape.pieceIndex(coefficient)).curvature();
    }
  }
}
