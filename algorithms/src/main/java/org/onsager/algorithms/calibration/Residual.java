package org.onsager.algorithms.calibration;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A held-out row's scaled residual.
 *
 * @param mass how much it counts
 * @param count how many equal rows share that mass
 * @param boundary −1 or +1 if its label is the least or the greatest that the loss allows, else 0
 */
record Residual(double link, double value, double mass, double count, int boundary) {
  /** This and an equal residual as one. */
  Residual plus(Residual other) {
    return new Residual(link, value, mass + other.mass, count + other.count, boundary);
  }

  /** Whether an interval with these ends holds the label, once it is kept inside the domain. */
  boolean isWithin(double low, double high) {
    return (boundary > 0 || value >= low) && (boundary < 0 || value <= high);
  }

  static double mass(List<Residual> rows) {
    double sum = 0;
    for (Residual row : rows) {
      sum += row.mass;
    }
    return sum;
  }

  /** Kish's effective number of rows. */
  static double size(List<Residual> rows) {
    double total = mass(rows);
    double squares = 0;
    for (Residual row : rows) {
      squares += (row.mass / total) * (row.mass / total) / row.count;
    }
    return 1 / squares;
  }

  static double shareAtBoundary(List<Residual> rows) {
    return rows.stream().filter(row -> row.boundary != 0).mapToDouble(Residual::mass).sum()
        / mass(rows);
  }

  static List<Residual> sorted(List<Residual> rows, ToDoubleFunction<Residual> key) {
    return rows.stream().sorted(Comparator.comparingDouble(key)).toList();
  }
}
