package org.onsager.core.function;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.onsager.core.InvalidInputException;

/**
 * The short route to a loss with kinks: declare the knots and pieces of a function φ of the
 * residual or of the margin, and inherit the rest.
 */
public abstract class PiecewiseQuadraticLoss implements Loss {
  /** What φ is applied to. */
  public enum Argument {
    /** g(z, y) = φ(z − y), for any real label. */
    RESIDUAL,
    /** g(z, y) = φ(y·z), for labels ±1. */
    MARGIN
  }

  private final boolean margin;
  private final PiecewiseQuadratic shape;
  private final Optional<Derivatives> derivatives;

  /** The loss whose φ is {@code shape}, which must be finite everywhere. */
  protected PiecewiseQuadraticLoss(Argument argument, PiecewiseQuadratic shape) {
    if (!shape.isFinite()) {
      throw new InvalidInputException("A loss must be finite for every prediction.");
    }
    this.margin = argument == Argument.MARGIN;
    this.shape = shape;
    this.derivatives =
        shape.isDifferentiable() ? Optional.of(new ShapeDerivatives()) : Optional.empty();
  }

  private double argument(double prediction, double label) {
    return margin ? label * prediction : prediction - label;
  }

  private double prediction(double argument, double label) {
    return margin ? label * argument : argument + label;
  }

  @Override
  public final LabelDomain labels() {
    return margin ? LabelDomain.BINARY : LabelDomain.REAL;
  }

  @Override
  public final double value(double prediction, double label) {
    return shape.value(argument(prediction, label));
  }

  @Override
  public final double prox(double point, double step, double label) {
    return margin ? label * shape.prox(label * point, step, 0) : shape.prox(point, step, label);
  }

  @Override
  public final double proxSlope(double point, double step, double label) {
    return shape.proxSlope(argument(point, label), step);
  }

  @Override
  public final double slopeAtProx(double point, double step, double label) {
    double slope = shape.slopeAtProx(argument(point, label), step);
    return margin ? label * slope : slope;
  }

  @Override
  public double subgradient(double prediction, double label) {
    double slope = shape.subgradient(argument(prediction, label));
    return margin ? label * slope : slope;
  }

  @Override
  public int recessionDirection(double label) {
    int direction = shape.growth(1) == Growth.NONE ? 1 : shape.growth(-1) == Growth.NONE ? -1 : 0;
    return margin ? ((int) label) * direction : direction;
  }

  @Override
  public double bestPrediction(double label) {
    return prediction(shape.minimizerNear(argument(0, label)), label);
  }

  @Override
  public final double[] breakpoints(double step, double label) {
    double[] points = shape.breakpoints(step);
    Arrays.setAll(points, k -> prediction(points[k], label));
    Arrays.sort(points);
    return points;
  }

  @Override
  public final Optional<Derivatives> derivatives() {
    return derivatives;
  }

  @Override
  public final Curvature curvature() {
    return shape.curvature();
  }

  @Override
  public final Optional<DoubleBinaryOperator> conjugate() {
    return Optional.of(
        (dual, label) ->
            margin ? shape.conjugate(label * dual) : shape.conjugate(dual) + dual * label);
  }

  @Override
  public String toString() {
    return spec().toString();
  }

  private final class ShapeDerivatives implements Derivatives {
    @Override
    public double first(double prediction, double label) {
      double argument = argument(prediction, label);
      double slope = shape.piece(shape.pieceIndex(argument)).derivative(argument);
      return margin ? label * slope : slope;
    }

    @Override
    public double second(double prediction, double label) {
      return shape.piece(shape.pieceIndex(argument(prediction, label))).curvature();
    }
  }
}
