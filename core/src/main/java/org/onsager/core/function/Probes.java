package org.onsager.core.function;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** By bisection, the last prediction whose probability is at most ½; 0 if none divides them. */
  static double evenOdds(DoubleUnaryOperator probability) {
    double atZero = probability.applyAsDouble(0);
    if (Math.abs(atZero - 0.5) <= Math.ulp(0.5)) {
      return 0;
    }
    // The bracket grows outwards, since a plugin's formula may overflow far away.
    double reach = 1;
    while (!(probability.applyAsDouble(-reach) <= 0.5 && probability.applyAsDouble(reach) > 0.5)) {
      reach *= 2;
      if (reach > FAR_PREDICTION) {
        return 0;
      }
    }
    double low = -reach;
    double high = reach;
    for (double z = 0; z > low && z < high; z = (low + high) / 2) {
      if (probability.applyAsDouble(z) > 0.5) {
        high = z;
      } else {
        low = z;
      }
    }
    return low;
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

  /** Blocks of several sizes, whose entries are in no order and on no line. */
  private static Stream<double[]> blocks() {
    return Stream.of(2, 3, 7, 20)
        .flatMap(
            size ->
                Stream.of(1.0, 1e6)
                    .map(
                        scale ->
                            IntStream.range(0, size)
                                .mapToDouble(j -> scale * Math.sin(1 + 3 * j * j))
                                .toArray()));
  }

  static boolean isConstant(BlockRegularizer penalty) {
    return blocks().allMatch(x -> penalty.value(x) <= penalty.value(new double[x.length]));
  }

  static boolean isSeparable(BlockRegularizer penalty) {
    return blocks()
        .allMatch(
            x -> {
              double sum = Arrays.stream(x).map(penalty::value).sum();
              return Math.abs(penalty.value(x) - sum) <= 1e-12 * Math.abs(sum);
            });
  }
}
