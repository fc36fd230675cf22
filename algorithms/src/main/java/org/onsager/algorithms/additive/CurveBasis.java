package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/**
 * A number's curve as a sum of parts: a line in the input; waves in its rank whose size falls as
 * those of a twice-summed walk do, which are smooth; a value for missing cells; and a random walk
 * over the knots, which can jump. A line has only the first of these, and steps only the last.
 */
final class CurveBasis implements Basis {
  private static final int WAVES = 8;

  /** On fewer knots the walk can be as smooth as they allow. */
  private static final int MIN_SMOOTH_KNOTS = 6;

  private final List<Part> parts = new ArrayList<>();
  private final List<double[]> directions = new ArrayList<>();
  private final int cells;

  /** For each step of the walk, the share of the present rows that lie above it. */
  private final double[] above;

  private final double stepScale;

  /** The shares are of the axis's cells. */
  CurveBasis(TermAxis axis, double[] shares) {
    int count = axis.present();
    double[] present = Arrays.copyOf(shares, count);
    boolean steps = axis.shape() == TermAxis.Shape.STEPS;
    this.cells = axis.cells();
    if (!steps && count > 1) {
      double[] knots = axis.knots();
      add(
          Kind.LINE,
          present,
          Vectors.of(count, k -> (knots[k] - knots[0]) / (knots[count - 1] - knots[0])));
    }
    if (!steps && count >= MIN_SMOOTH_KNOTS) {
      add(
          Kind.SMOOTH,
          present,
          Vectors.table(
              Math.min(WAVES, count / 3),
              wave ->
                  Vectors.of(
                      count,
                      k ->
                          Math.cos(Math.PI * (wave + 1) * k / (count - 1))
                              / Math.pow(wave + 1, 2))));
    }
    if (axis.missing()) {
      add(Kind.MISSING, shares, Vectors.unit(cells, count));
    }
    this.above = new double[steps || count > 2 ? count - 1 : 0];
    double total = Vectors.sum(present);
    double passed = 0;
    double variance = 0;
    for (int k = 0; k < above.length; k++) {
      passed += present[k] / total;
      above[k] = 1 - passed;
      variance += passed * (1 - passed);
    }
    this.stepScale = 1 / Math.sqrt(variance);
    if (above.length > 0) {
      parts.add(
          new Part(
              steps ? Kind.STEPS : Kind.WALK, directions.size(), directions.size() + above.length));
    }
  }

  /** Centres and scales them over these cells. They are 0 in any other. */
  private void add(Kind kind, double[] shares, double[]... raw) {
    double total = Vectors.sum(shares);
    double[][] centred =
        Vectors.each(
            raw,
            each ->
                Vectors.plus(
                    each, -Basis.dot(shares, each) / total, Vectors.filled(each.length, 1)));
    double variance =
        Arrays.stream(centred)
                .mapToDouble(each -> Basis.dot(shares, Vectors.product(each, each)))
                .sum()
            / total;
    parts.add(new Part(kind, directions.size(), directions.size() + raw.length));
    for (double[] each : centred) {
      directions.add(Arrays.copyOf(Vectors.scaled(1 / Math.sqrt(variance), each), cells));
    }
  }

  @Override
  public List<Part> parts() {
    return parts;
  }

  @Override
  public double[] table(double[] coefficients) {
    double[] table = new double[cells];
    int start = directions.size();
    for (int k = 0; k < above.length; k++) {
      table[0] -= stepScale * above[k] * coefficients[start + k];
    }
    for (int k = 0; k < above.length; k++) {
      table[k + 1] = table[k] + stepScale * coefficients[start + k];
    }
    for (int k = 0; k < start; k++) {
      Basis.addScaled(coefficients[k], directions.get(k), table);
    }
    return table;
  }

  @Override
  public double[] project(double[] sums) {
    int start = directions.size();
    double[] projected = new double[start + above.length];
    for (int k = 0; k < start; k++) {
      projected[k] = Basis.dot(directions.get(k), sums);
    }
    double total = 0;
    for (int k = above.length - 1; k >= 0; k--) {
      total += sums[k + 1];
      projected[start + k] = total;
    }
    total += sums[0];
    for (int k = 0; k < above.length; k++) {
      projected[start + k] = stepScale * (projected[start + k] - above[k] * total);
    }
    return projected;
  }
}
