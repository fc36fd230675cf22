package org.onsager.algorithms.fit;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Scales;

/** A starting intercept: nearly the best one for the model with no inputs. */
final class BestConstant {
  private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;
  private static final int SECTIONS = 24;

  private BestConstant() {}

  /** Golden-section search around the centre of the labels, which needs only the loss's values. */
  static double of(Loss loss, Samples rows) {
    Scales scales = Scales.of(loss, rows.labels(), rows.offsets());
    DoubleUnaryOperator total =
        constant ->
            loss.total(
                Vectors.of(rows.rows(), i -> rows.offsets()[i] + constant),
                rows.labels(),
                rows.weights());
    double low = scales.centre() - 4 * scales.prediction();
    double high = scales.centre() + 4 * scales.prediction();
    double inner = low + GOLDEN * (high - low);
    double innerValue = total.applyAsDouble(inner);
    for (int i = 0; i < SECTIONS; i++) {
      double mirrored = low + high - inner;
      double mirroredValue = total.applyAsDouble(mirrored);
      double worse = mirrored;
      if (mirroredValue < innerValue) {
        worse = inner;
        inner = mirrored;
        innerValue = mirroredValue;
      }
      if (worse < inner) {
        low = worse;
      } else {
        high = worse;
      }
    }
    // The centre is exact for a constant target, where the search is only close.
    return total.applyAsDouble(scales.centre()) <= innerValue ? scales.centre() : inner;
  }
}
