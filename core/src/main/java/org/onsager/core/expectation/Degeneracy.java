package org.onsager.core.expectation;

import java.util.List;
import java.util.stream.DoubleStream;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** Traits of a setting that decide, in theory and simulation alike, what a flat objective means. */
public final class Degeneracy {
  /** A step this long takes a proximal map to a minimiser. */
  private static final double ENDLESS = 1e30;

  private Degeneracy() {}

  /** The share of the labels that equal z₀ exactly. */
  public static double noiselessShare(Teacher teacher) {
    return teacher
        .additiveNoise()
        .map(Degeneracy::shareOfZeros)
        .orElseGet(
            () ->
                teacher.pieces().stream()
                        .filter(piece -> piece.slope() == 1 && piece.noise() == 0)
                        .count()
                    / 2.0);
  }

  /** The weight of a mixture's atom at zero. */
  public static double shareOfZeros(List<Component> mixture) {
    return mixture.stream()
        .filter(part -> part.mean() == 0 && part.variance() == 0)
        .mapToDouble(Component::weight)
        .sum();
  }

  /** Whether every label is as likely at −z₀ as at z₀, where z₀ has about this variance. */
  public static boolean isEven(Teacher teacher, double variance) {
    for (Teacher.Outcome outcome : teacher.outcomes(variance)) {
      for (double deviations : new double[] {0.3, 1, 2.3}) {
        double mean = deviations * Math.sqrt(variance);
        double right = outcome.given(mean, variance / 10).probability();
        double left = outcome.given(-mean, variance / 10).probability();
        if (!(Math.abs(right - left) <= 1e-6 * (right + left) + 1e-12)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether the penalty is a multiple of ‖x‖², which no rotation of the coefficients changes. */
  public static boolean isIsotropic(Regularizer penalty) {
    return penalty.curvature().isConstant()
        && penalty.derivatives().filter(slopes -> slopes.first(0) == 0).isPresent();
  }

  /** Whether a whole interval of predictions is best for a label, as with a tube or a hinge. */
  public static boolean isFlatAtBest(Loss loss) {
    double label = loss.labels() == LabelDomain.BINARY ? 1 : 0;
    if (!loss.labels().contains(label) || loss.escapeDirection(label) != 0) {
      return false;
    }
    double best = loss.bestPrediction(label);
    return DoubleStream.of(-1e-7, 1e-7).anyMatch(away -> loss.subgradient(best + away, label) == 0);
  }

  /**
   * Whether a penalty with this mean over the coefficients holds none of them back: a constraint
   * that they meet, or a free zone that they are in.
   *
   * @param size the root mean square of the coefficients
   */
  public static boolean isSlack(Regularizer penalty, double meanValue, double size) {
    double low = penalty.prox(-size, ENDLESS);
    double high = penalty.prox(size, ENDLESS);
    return high - low > 1e-9 * size && meanValue - penalty.value(high) <= 1e-9 * size;
  }
}
