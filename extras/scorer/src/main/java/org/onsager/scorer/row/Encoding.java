package org.onsager.scorer.row;

/**
 * The matrix entries that one input's cell stands for.
 *
 * @param start the input's first matrix column
 * @param shares a category's, by level; a number has none
 * @param first the first level that has a column; for a number, 1 if its value has none
 * @param marksMissing whether a number has a column that indicates its missing cells
 */
public record Encoding(int start, double mean, double[] shares, int first, boolean marksMissing) {
  /** Receives entries of one row. */
  @FunctionalInterface
  public interface Sink {
    void add(int column, double value);
  }

  /** Takes a number, a level's position, or NaN for the training mean. */
  public void encode(double cell, Sink sink) {
    if (shares.length == 0) {
      if (first == 0) {
        sink.add(start, Double.isNaN(cell) ? mean : cell);
      }
      if (marksMissing && Double.isNaN(cell)) {
        sink.add(start + 1 - first, 1);
      }
    } else if (Double.isNaN(cell)) {
      for (int k = first; k < shares.length; k++) {
        sink.add(start + k - first, shares[k]);
      }
    } else if (cell >= first) {
      sink.add(start + (int) cell - first, 1);
    }
  }

  /** The name of the column that indicates a level, which is empty for a missing cell. */
  public static String indicator(String name, String level) {
    return name + "=" + shown(level);
  }

  /** A level as people read it, where that of the missing cells has a name. */
  public static String shown(String level) {
    return level.isEmpty() ? "(missing)" : level;
  }
}
