package org.onsager.core.function;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Infers the traits that a plugin leaves undeclared, from its values at chosen points. Only the
 * default methods call this. It can misjudge a function whose scale is extreme.
 */
final class Probes {
  private static final double FAR_COEFFICIENT = 1e100;

  /** In units of the label's size. */
  private static final double FAR_PREDICTION = 1e9;

  private Probes() {}

  /** A short proximal step barely moves, yet leaves the default slopeAtProx half its digits. */
  static double subgradient(Loss loss, double prediction, double label) {
    return loss.slopeAtProx(prediction, 1e-8 * (1 + Math.abs(prediction)), label);
  }

  /** A very long proximal step ends on a minimiser. */
  static double minimizer(Loss loss, double label) {
    return loss.prox(0, 1e15 * (1 + Math.abs(label)), label);
  }

  /** The value far out in the direction in which the loss falls for ever. */
  static double limit(Loss loss, int direction, double label) {
    return loss.value(direction * FAR_PREDICTION * (1 + Math.abs(label)), label);
  }

  static int recessionDirection(Loss loss, double label) {
    double atZero = loss.value(0, label);
    return limit(loss, 1, label) <= atZero ? 1 : limit(loss, -1, label) <= atZero ? -1 : 0;
  }

  /** The loss still falls a little way out, and has not turned very far out. */
  static int escapeDirection(Loss.Derivatives loss, double label) {
    double reach = 1 + Math.abs(label);
    for (int direction = -1; direction <= 1; direction += 2) {
      if (direction * loss.first(2 * direction * reach, label) < 0
          && direction * loss.first(FAR_PREDICTION * direction * reach, label) <= 0) {
        return direction;
      }
    }
    return 0;
  }

  /** A quadratic that is least, and zero, at the label. */
  static boolean isLeastSquares(Loss loss) {
    return loss.curvature().isConstant()
        && loss.labels() == LabelDomain.REAL
        && loss.inverseLink().stream().allMatch(link -> link.applyAsDouble(-3) == -3)
        && DoubleStream.of(-3, 2)
            .allMatch(
                label -> loss.value(label, label) == 0 && loss.subgradient(label, label) == 0);
  }

  /** Whether the loss is minus the logarithm of the probability that its link gives to a class. */
  static boolean isBernoulli(Loss loss) {
    return loss.labels() == LabelDomain.BINARY
        && loss.inverseLink().stream()
            .anyMatch(
                link ->
                    DoubleStream.of(-1, 2)
                        .allMatch(
                            z ->
                                Math.abs(
                                        loss.subgradient(z, 1) * link.applyAsDouble(z)
                                            + (link.applyAsDouble(z + 1e-4)
                                                    - link.applyAsDouble(z - 1e-4))
                                                / 2e-4)
                                    < 1e-6));
  }

  /** How far the proximal map stays at 0. */
  static double kinkAtZero(Regularizer penalty, int direction) {
    if (penalty.prox(direction * FAR_COEFFICIENT, 1) == 0) {
      return Double.POSITIVE_INFINITY;
    }
    return Arrays.stream(penalty.breakpoints(1))
        .filter(point -> Math.abs(penalty.prox(point, 1)) <= 1e-15 * Math.abs(point))
        .map(point -> direction * point)
        .reduce(0, Math::max);
  }

  /** A steep penalty overflows too, but only a constraint moves a point at step 0. */
  static Growth growth(Regularizer penalty, int direction) {
    double far = direction * FAR_COEFFICIENT;
    double value = penalty.value(far);
    if (!Double.isFinite(value) && penalty.prox(far, 0) != far) {
      return Growth.CONSTRAINT;
    }
    return value <= penalty.value(penalty.prox(0, 0)) ? Growth.NONE : Growth.UNBOUNDED;
  }
}
