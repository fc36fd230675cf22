package org.onsager.algorithms.fit;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.solver.Scales;

/** A starting intercept: nearly the best one for the model with no inputs. */
final class BestConstant {

  private static final int SECTIONS = 24;

  /** What so many sections achieve. */
  private static final double ACCURACY = 1e-5;

  private static final int NEWTON_STEPS = 8;

  private BestConstant() {}

  /**
   * Newton's method from the centre of the labels. Where that fails, a golden-section search, which
   * needs only the loss's values.
   */
  public static double of(Loss loss, Samples rows) {
    Scales scales = Scales.of(loss, rows.labels(), rows.offsets());
    double reach = 4 * scales.prediction();
    double constant = scales.centre();
    for (int step = 0; step < NEWTON_STEPS && loss.derivatives().isPresent(); step++) {
      double move = newtonStep(loss.derivatives().get(), rows, constant);
      constant -= move;
      if (!(Math.abs(constant - scales.centre()) < reach)) {
        break;
      }
      if (Math.abs(move) < ACCURACY * reach) {
        return constant;
      }
    }
    DoubleUnaryOperator total =
        trial ->
            loss.total(
                Vectors.of(rows.rows(), i -> rows.offsets()[i] + trial),
                rows.labels(),
                rows.weights());
    double found =
        GoldenSection.minimize(total, scales.centre() - reach, scales.centre() + reach, SECTIONS);
    // The centre is exact for a constant target, where the search is only close.
    return total.applyAsDouble(scales.centre()) <= total.applyAsDouble(found)
        ? scales.centre()
        : found;
  }

  private static double newtonStep(Loss.Derivatives loss, Samples rows, double constant) {
    double slope = 0;
    double curvature = 0;
    for (int i = 0; i < rows.rows(); i++) {
      double link = rows.offsets()[i] + constant;
      slope += rows.weights()[i] * loss.first(link, rows.labels()[i]);
      curvature += rows.weights()[i] * loss.second(link, rows.labels()[i]);
    }
    return slope / curvature;
  }
}
