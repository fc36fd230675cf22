package org.onsager.app.read;

import org.onsager.app.model.Feature;

/** The matrix entries that one cell stands for. */
public final class Encoding {
  /** Receives entries of one row. */
  @FunctionalInterface
  public interface Sink {
    void add(int column, double value);
  }

  private Encoding() {}

  /**
   * Encodes a cell.
   *
   * @param cell a number, a level's position, or NaN for the training mean
   * @param start the first matrix column of the feature
   */
  public static void encode(Feature feature, double cell, int start, Sink sink) {
    if (feature instanceof Feature.Numeric numeric) {
      if (!numeric.hidden()) {
        sink.add(start, Double.isNaN(cell) ? numeric.mean() : cell);
      }
      if (numeric.marksMissing() && Double.isNaN(cell)) {
        sink.add(numeric.hidden() ? start : start + 1, 1);
      }
    } else if (feature instanceof Feature.Category category) {
      int first = category.firstEncoded();
      if (Double.isNaN(cell)) {
        for (int k = first; k < category.levels().size(); k++) {
          sink.add(start + k - first, category.shares().get(k));
        }
      } else if (cell >= first) {
        sink.add(start + (int) cell - first, 1);
      }
    }
  }
}
