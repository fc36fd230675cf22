package org.onsager.theory.fixed;

import org.onsager.theory.block.Message;

/**
 * Coordinates around one message in which Newton's method works over many orders of magnitude: the
 * logarithms of the step and the deviation, and a scale that is linear near zero and logarithmic
 * once it stands out from the noise.
 */
final class MessageCoordinates {
  private final Message origin;

  /** The scale at which the truth and the noise are equally large. */
  private final double unit;

  private final double originAngle;

  MessageCoordinates(Message origin, double truthVariance) {
    this.origin = origin;
    this.unit = origin.deviation() / Math.sqrt(truthVariance);
    this.originAngle = asinh(origin.scale() / unit);
  }

  /** The change of the scale's coordinate that moves the point by as much as its noise. */
  double resolution() {
    return 1 / Math.cosh(originAngle);
  }

  Message at(double[] coordinates, int from) {
    double half = coordinates[from + 1] / 2;
    return new Message(
        origin.step() * Math.exp(coordinates[from]),
        origin.scale() + 2 * unit * Math.cosh(originAngle + half) * Math.sinh(half),
        origin.deviation() * Math.exp(coordinates[from + 2]));
  }

  void locate(Message message, double[] coordinates, int from) {
    double near = (message.scale() - origin.scale()) / unit * resolution();
    coordinates[from] = Math.log(message.step() / origin.step());
    coordinates[from + 1] =
        Math.abs(near) < 1e-9 ? near : asinh(message.scale() / unit) - originAngle;
    coordinates[from + 2] = Math.log(message.deviation() / origin.deviation());
  }

  static double asinh(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size > 1e8
            ? Math.log(2 * size)
            : Math.log1p(size + size * size / (1 + Math.hypot(1, size))),
        x);
  }
}
