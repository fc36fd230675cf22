package org.onsager.algorithms.calibration;

import java.util.ArrayList;
import java.util.List;
import org.onsager.scorer.model.ResidualQuantiles;

/**
 * One tail of some residuals. The k-th of n stands at the probability k/(n + 1), which is the
 * chance that a new one lies beyond it.
 *
 * <p>A label on the boundary, such as a count of 0, is censored: its residual would have been
 * larger if it could. The quantiles are then those of Kaplan and Meier, so that an interval keeps a
 * boundary that many labels lie on. Fewer rows are missed than such a quantile's probability says.
 */
final class Tail {
  /** With this share of the labels on a boundary, an interval always holds its prediction. */
  static final double MANY_AT_BOUNDARY = 0.05;

  /** The part of the plain probability that is mixed in, to keep the quantiles continuous. */
  private static final double PLAIN_PART = 0.05;

  /** A quantile beyond a censored residual is unknown, and is put so many times as far out. */
  private static final double BEYOND = 1.5;

  private final int side;
  private final double[] probabilities;
  private final double[] missed;

  /** Outermost first, and negated for the upper tail so that they ascend. */
  private final double[] values;

  /** Takes residuals in ascending order, and −1 for their lower tail or +1 for the upper. */
  Tail(List<Residual> rows, int side) {
    this.side = side;
    double mass = Residual.mass(rows);
    double unit = mass / Residual.size(rows);
    double total = mass + unit;
    boolean holdsPrediction = Residual.shareAtBoundary(rows) > MANY_AT_BOUNDARY;
    // A label on the other boundary is never beyond this end.
    List<Residual> tail = new ArrayList<>();
    for (int k = 0; k < rows.size(); k++) {
      Residual row = rows.get(side < 0 ? k : rows.size() - 1 - k);
      if (row.boundary() == -side || (holdsPrediction && side * row.value() <= 0)) {
        continue;
      }
      // Equal residuals stand at the middle of their mass, so an end keeps or drops them all,
      // whichever comes nearer to its probability.
      boolean tied = !tail.isEmpty() && tail.get(tail.size() - 1).value() == row.value();
      tail.add(tied ? row.plus(tail.remove(tail.size() - 1)) : row);
    }
    boolean closed = holdsPrediction || tail.isEmpty();
    int size = tail.size() + (closed ? 1 : 0);
    probabilities = new double[size];
    missed = new double[size];
    values = new double[size];
    double outer = Residual.mass(tail);
    double least = (outer + unit) / total;
    if (closed) {
      probabilities[size - 1] = least;
      missed[size - 1] = (outer + unit / 2) / total;
    }
    double inflation = 1;
    for (int k = tail.size() - 1; k >= 0; k--) {
      Residual row = tail.get(k);
      double inner = outer;
      outer = Math.max(0, outer - row.mass());
      missed[k] = (outer + row.mass() / 2 + unit / 2) / total;
      if (row.boundary() == side) {
        least = Math.min(least, inflation * (inner + unit) / total);
        inflation *= (inner + unit) / (outer + unit);
      } else {
        least = Math.min(least, inflation * missed[k]);
      }
      probabilities[k] = least + PLAIN_PART * (missed[k] - least);
      values[k] = -side * row.value();
    }
  }

  private boolean isBeyond(double probability) {
    return probability < probabilities[0]
        && probabilities[0] > missed[0] * (1 + 1e-9)
        && values[0] < 0;
  }

  /** The residual that has this probability beyond it. */
  double quantile(double probability) {
    return -side
        * (isBeyond(probability)
            ? BEYOND * values[0]
            : ResidualQuantiles.interpolate(probabilities, values, probability));
  }

  /** The chance that a new row lies beyond that quantile. */
  double missed(double probability) {
    return isBeyond(probability)
        ? 0
        : ResidualQuantiles.interpolate(probabilities, missed, probability);
  }
}
