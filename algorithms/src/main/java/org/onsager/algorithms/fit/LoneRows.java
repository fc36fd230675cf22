package org.onsager.algorithms.fit;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;

/**
 * Rows that have a column to themselves, as the only case of a level has. Their leverage is 1, and
 * a Newton step says nothing of them. But the fit without such a row is known to give that column
 * the coefficient 0, and to differ no more in the others than for any row.
 */
final class LoneRows {
  private static final double HIGH_LEVERAGE = 0.5;

  /** A step on a quadratic is exact until it divides by rounding error. */
  private static final double FULL_LEVERAGE = 1 - 1e-9;

  private final Samples rows;
  private final boolean intercept;
  private final Map<Integer, Optional<Outlier>> byColumn = new HashMap<>();

  /** The one row in which a column differs from its usual value, and by how much. */
  private record Outlier(int row, double jump) {}

  LoneRows(Samples rows, boolean intercept) {
    this.rows = rows;
    this.intercept = intercept;
  }

  /** Gives each lone row its link without its own columns, and the mean reach of the others. */
  Influence mend(Influence influence, Supplier<double[]> fitted, boolean quadratic) {
    double limit = quadratic ? FULL_LEVERAGE : HIGH_LEVERAGE;
    if (rows.rows() < 3
        || IntStream.range(0, rows.rows()).noneMatch(i -> influence.leverage(i) > limit)) {
      return influence;
    }
    double[] coefficients = fitted.get();
    double[] links = influence.links().clone();
    BitSet lone = new BitSet();
    for (int j : Vectors.support(coefficients)) {
      byColumn
          .computeIfAbsent(j, this::outlier)
          .filter(outlier -> influence.leverage(outlier.row()) > limit)
          .ifPresent(
              outlier -> {
                links[outlier.row()] -= coefficients[j] * outlier.jump();
                lone.set(outlier.row());
              });
    }
    if (lone.cardinality() == links.length) {
      return influence;
    }
    double[] weights = rows.weights();
    double usual =
        Vectors.sum(
                Vectors.of(
                    links.length, i -> lone.get(i) ? 0 : influence.reaches()[i] * rows.counts()[i]))
            / Vectors.sum(Vectors.of(links.length, i -> lone.get(i) ? 0 : weights[i]));
    return new Influence(
        links,
        influence.slopes(),
        Vectors.of(links.length, i -> lone.get(i) ? 0 : influence.curvatures()[i]),
        Vectors.of(links.length, i -> lone.get(i) ? usual * weights[i] : influence.reaches()[i]));
  }

  private Optional<Outlier> outlier(int column) {
    Matrix.Entries entries = rows.features().entries(column);
    int unstored = rows.rows() - entries.count();
    double usual = unstored > 1 ? entries.background() : majority(rows.features().column(column));
    int[] odd =
        IntStream.range(0, entries.count())
            .filter(k -> entries.value(k) != usual)
            .limit(2)
            .toArray();
    if ((usual != 0 && !intercept)
        || odd.length != 1
        || (unstored > 0 && entries.background() != usual)) {
      return Optional.empty();
    }
    return Optional.of(new Outlier(entries.row(odd[0]), entries.value(odd[0]) - usual));
  }

  /** Of the first three. */
  private static double majority(double[] values) {
    return values[0] == values[1] ? values[0] : values[2];
  }
}
