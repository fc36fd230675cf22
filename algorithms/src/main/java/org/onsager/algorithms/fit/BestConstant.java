package org.onsager.algorithms.fit;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.solver.Scales;

/** A starting intercept: nearly the best one for the model with no inputs. */
public final class BestConstant {

  private static final int SECTIONS = 24;
  private static final int NEWTON_STEPS = 12;

  private BestConstant() {}

  /** For a differentiable loss, the same to full precision. */
  public static double polished(Loss loss, Samples rows) {
    Loss.Derivatives derivatives = loss.derivatives().orElseThrow();
    double constant = loss.curvature().isConstant() ? rows.labels()[0] : of(loss, rows);
    double best = constant;
    double least = Double.POSITIVE_INFINITY;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double slope = 0;
      double curvature = 0;
      for (int i = 0; i < rows.rows(); i++) {
        slope +=
            rows.weights()[i] * derivatives.first(constant + rows.offsets()[i], rows.labels()[i]);
        curvature +=
            rows.weights()[i] * derivatives.second(constant + rows.offsets()[i], rows.labels()[i]);
      }
      if (!(Math.abs(slope) < least)) {
        break;
      }
      best = constant;
      least = Math.abs(slope);
      constant -= slope / curvature;
    }
    return best;
  }

  /** Golden-section search around the centre of the labels, which needs only the loss's values. */
  public static double of(Loss loss, Samples rows) {
    Scales scales = Scales.of(loss, rows.labels(), rows.offsets());
    DoubleUnaryOperator total =
        constant ->
            loss.total(
                Vectors.of(rows.rows(), i -> rows.offsets()[i] + constant),
                rows.labels(),
                rows.weights());
    double reach = 4 * scales.prediction();
    double found =
        GoldenSection.minimize(total, scales.centre() - reach, scales.centre() + reach, SECTIONS);
    // The centre is exact for a constant target, where the search is only close.
    return total.applyAsDouble(scales.centre()) <= total.applyAsDouble(found)
        ? scales.centre()
        : found;
  }
}
