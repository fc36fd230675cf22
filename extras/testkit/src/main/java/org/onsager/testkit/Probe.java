package org.onsager.testkit;

import java.util.random.RandomGenerator;
import org.onsager.core.function.Regularizer;

/** One input to a law about a scalar function: a step and two points. */
record Probe(Regularizer function, double point, double other, double step) {
  private static final double[] EXTREME_STEPS = {
    0, 1e-12, 1e-9, 1e-6, 1e-3, 1, 1e3, 1e6, 1e9, 1e12, 1e15
  };
  private static final double[] EXTREME_POINTS = {
    0, 1e-300, 1e-12, 1e-3, 1, 40, 750, 1e4, 1e8, 1e12
  };

  /** Steps from 0.01 to 100 and points up to 30 in size. */
  static Probe ordinary(Regularizer function, RandomGenerator random) {
    return new Probe(
        function, point(random), point(random), Math.pow(10, random.nextDouble(-2, 2)));
  }

  static Probe extreme(Regularizer function, RandomGenerator random) {
    return new Probe(
        function,
        extremePoint(random),
        extremePoint(random),
        EXTREME_STEPS[random.nextInt(EXTREME_STEPS.length)]);
  }

  /** Some are whole numbers, because that is where knots tend to be. */
  static double point(RandomGenerator random) {
    return random.nextInt(8) == 0
        ? random.nextInt(-2, 3)
        : random.nextDouble(-3, 3) * Math.pow(10, random.nextInt(-1, 2));
  }

  private static double extremePoint(RandomGenerator random) {
    return (random.nextBoolean() ? 1 : -1) * EXTREME_POINTS[random.nextInt(EXTREME_POINTS.length)];
  }

  /** Of a probe of a loss. */
  double label() {
    return ((LossAtLabel) function).label();
  }

  /** The size of the numbers that the function's own arithmetic brings in; at least 1. */
  double scale() {
    return function instanceof LossAtLabel ? 1 + Math.abs(label()) : 1;
  }

  double prox() {
    return function.prox(point, step);
  }

  /** How far rounding may move the proximal map. */
  double noise() {
    return Expect.ROUNDING * (scale() + Math.abs(point) + Math.abs(prox()));
  }

  @Override
  public String toString() {
    String label = function instanceof LossAtLabel ? ", label " + label() : "";
    return "point " + point + ", other point " + other + ", step " + step + label;
  }
}
