package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Columns that rest on a few of the rows, as a rare level or word does. Leaving out one of those
 * rows can bring the coefficient to the penalty's kink, and a Newton step goes straight through.
 * Each such column in use then overstates the risk by about one row's share.
 */
final class ThinColumns {
  private static final int FEW_ROWS = 20;

  private final Matrix features;
  private final Map<Integer, Boolean> known = new HashMap<>();

  ThinColumns(Matrix features) {
    this.features = features;
  }

  /** Present if they could add a quarter of a standard error to the risk of this fit. */
  Optional<String> doubt(Fit fit) {
    if (!fit.solution().converged()) {
      return Optional.empty();
    }
    long thin =
        Arrays.stream(Vectors.support(fit.standardizedSizes()))
            .filter(j -> known.computeIfAbsent(j, this::isThin))
            .count();
    return thin > Math.sqrt(features.rows()) / 4
        ? Optional.of("leave-one-out overstates the risk of columns that rest on a few rows")
        : Optional.empty();
  }

  /** The effective number of rows is (Σx²)²/Σx⁴, about the mean. */
  private boolean isThin(int column) {
    Matrix.Entries entries = features.entries(column);
    double unstored = features.rows() - entries.count();
    double sum = unstored * entries.background();
    for (int k = 0; k < entries.count(); k++) {
      sum += entries.value(k);
    }
    double mean = sum / features.rows();
    double squares = unstored * Math.pow(entries.background() - mean, 2);
    double fourths = unstored * Math.pow(entries.background() - mean, 4);
    for (int k = 0; k < entries.count(); k++) {
      double square = (entries.value(k) - mean) * (entries.value(k) - mean);
      squares += square;
      fourths += square * square;
    }
    return squares * squares < fourths * Math.min(FEW_ROWS, features.rows() / 20.0);
  }
}
