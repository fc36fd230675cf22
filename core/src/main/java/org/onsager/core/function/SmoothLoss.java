package org.onsager.core.function;

import java.util.Optional;

/** The short route to a smooth loss: give its value and two derivatives, and inherit the rest. */
public abstract class SmoothLoss implements Loss, Loss.Derivatives {
  private final LabelDomain labels;

  /** A loss that accepts the given labels. */
  protected SmoothLoss(LabelDomain labels) {
    this.labels = labels;
  }

  @Override
  public final LabelDomain labels() {
    return labels;
  }

  @Override
  public double prox(double point, double step, double label) {
    return SmoothProx.solve(this, point, step, label);
  }

  @Override
  public void prox(
      double[] points, double[] steps, double[] labels, double[] results, double[] slopes) {
    for (int i = 0; i < points.length; i++) {
      results[i] = prox(points[i], steps[i], labels[i]);
      slopes[i] = slopeAt(results[i], steps[i], labels[i]);
    }
  }

  @Override
  public final double proxSlope(double point, double step, double label) {
    return slopeAt(prox(point, step, label), step, label);
  }

  @Override
  public final double slopeAtProx(double point, double step, double label) {
    double prox = prox(point, step, label);
    return step * second(prox, label) < 1 ? first(prox, label) : (point - prox) / step;
  }

  private double slopeAt(double prox, double step, double label) {
    return step == 0 ? 1 : 1 / (1 + step * second(prox, label));
  }

  /** None. Override this if the second derivative jumps. */
  @Override
  public double[] breakpoints(double step, double label) {
    return new double[0];
  }

  @Override
  public final Optional<Loss.Derivatives> derivatives() {
    return Optional.of(this);
  }

  /** Inferred from the slopes, unless it is overridden. */
  @Override
  public int escapeDirection(double label) {
    return Probes.escapeDirection(this, label);
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
