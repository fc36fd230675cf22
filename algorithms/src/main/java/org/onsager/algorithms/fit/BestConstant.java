package org.onsager.algorithms.fit;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.solver.Scales;

/** A starting intercept: nearly the best one for the model with no inputs. */
final class BestConstant {

  private static final int SECTIONS = 24;

  private BestConstant() {}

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
