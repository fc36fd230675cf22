package org.onsager.core.function;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/**
 * A convex penalty f(x) on one coefficient, bounded below. It may be +∞ outside an interval. The
 * strength λ and any per-column factor arrive in the step.
 *
 * <p>Extend {@link SmoothRegularizer} or {@link PiecewiseQuadraticRegularizer} where you can. The
 * methods with a default are optional capabilities and traits. The traits follow from the {@link
 * #pieces}, or else are inferred from the values of f.
 */
public interface Regularizer extends Plugin {
  /** The extension point, under which a catalogue lists each {@code penalty} by name. */
  Kind<Regularizer> KIND = new Kind<>("penalty", Regularizer.class);

  /** f(x), without λ or the column's factor; +∞ where x is not allowed. */
  double value(double coefficient);

  /** The x that minimises step·f(x) + (x − point)²/2. Step 0 gives the nearest x with finite f. */
  double prox(double point, double step);

  /** {@link #prox} and {@link #proxSlope} of every entry, written to the last two arrays. */
  default void prox(double[] points, double[] steps, double[] results, double[] slopes) {
    for (int j = 0; j < points.length; j++) {
      results[j] = prox(points[j], steps[j]);
      slopes[j] = proxSlope(points[j], steps[j]);
    }
  }

  /**
   * The derivative of {@link #prox} in its point, between 0 and 1; either side's at a breakpoint.
   */
  double proxSlope(double point, double step);

  /** The points, ascending, at which {@link #proxSlope} jumps. */
  double[] breakpoints(double step);

  /** Present if f is finite and has a continuous first derivative. */
  default Optional<Derivatives> derivatives() {
    return Optional.empty();
  }

  /** Present if f is piecewise quadratic, which lets solvers finish exactly. */
  default Optional<PiecewiseQuadratic> pieces() {
    return Optional.empty();
  }

  /** Bounds on f″. */
  default Curvature curvature() {
    return Curvature.UNKNOWN;
  }

  /** The function u ↦ sup over x of u·x − f(x), which is +∞ outside its domain. */
  default Optional<DoubleUnaryOperator> conjugate() {
    return Optional.empty();
  }

  /**
   * How hard a gradient may push in a direction, +1 or −1, and leave a coefficient resting on a
   * kink at 0: the slope of f on leaving it. This is +∞ against a constraint, and 0 without such a
   * kink.
   */
  default double kinkAtZero(int direction) {
    return pieces()
        .map(shape -> shape.kinkAtZero(direction))
        .orElseGet(() -> Probes.kinkAtZero(this, direction));
  }

  /** What f does far out in a direction, +1 or −1. */
  default Growth growth(int direction) {
    return pieces()
        .map(shape -> shape.growth(direction))
        .orElseGet(() -> Probes.growth(this, direction));
  }

  /** Whether λ·f is constant, and so neither a penalty nor a constraint. */
  default boolean vanishesAt(double lambda) {
    return Stream.of(growth(-1), growth(1))
        .allMatch(growth -> growth == Growth.NONE || (lambda == 0 && growth == Growth.UNBOUNDED));
  }

  /** f′ and f″. Where f″ jumps, either side's value will do. */
  interface Derivatives {
    /** f′(x). */
    double first(double coefficient);

    /** f″(x). Where it jumps, either side will do. */
    double second(double coefficient);
  }
}
