package org.onsager.algorithms.scaling;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Range;

/**
 * The change of variables between a user's columns and a solver's.
 *
 * <p>With an intercept, columns are always centred: that leaves the model as it is and the problem
 * better conditioned. Constant columns are left out, since the intercept does their work. Without
 * an intercept a constant column is a real input, and is scaled by its value.
 */
public final class Standardization {
  /** Solvers square and multiply the columns they are given, so unscaled ones have limits. */
  private static final Range UNSCALED = Range.closed(1e-60, 1e60);

  private final ColumnMoments[] moments;
  private final int width;
  private final int[] kept;
  private final double[] centres;
  private final double[] scales;
  private final boolean intercept;
  private final boolean reportsIntercept;
  private final ColumnRules rules;

  /** The size, on an output's own scale, of 1 on the solver's. */
  private final IntToDoubleFunction units;

  private final LinearAlgebra algebra;

  public Standardization(
      ColumnMoments[] moments, boolean intercept, boolean scale, LinearAlgebra algebra) {
    this(moments, intercept, true, scale, ColumnRules.NONE, output -> 1, algebra);
  }

  /**
   * A model that no shift of its links changes reports no intercept, though its columns are
   * centred.
   */
  public Standardization(
      ColumnMoments[] moments,
      boolean intercept,
      boolean reportsIntercept,
      boolean scale,
      ColumnRules rules,
      IntToDoubleFunction units,
      LinearAlgebra algebra) {
    this.units = units;
    this.reportsIntercept = reportsIntercept;
    this.rules = rules;
    this.moments = moments;
    this.width = moments.length;
    this.intercept = intercept;
    this.algebra = algebra;
    double[] sizes =
        Vectors.of(
            width,
            j ->
                moments[j].constant() && !intercept
                    ? Math.abs(moments[j].mean())
                    : moments[j].deviation());
    for (int j = 0; j < width; j++) {
      if (!Double.isFinite(moments[j].mean() + sizes[j])) {
        throw new InvalidColumnException(j, "holds a value that is not a finite number.");
      }
      if (!scale && sizes[j] > 0 && !UNSCALED.contains(sizes[j])) {
        throw new InvalidColumnException(
            j,
            "varies by about "
                + Numbers.rounded(sizes[j], 2)
                + ". Without standardisation that must be "
                + UNSCALED
                + "; standardise, or change its unit.");
      }
    }
    this.kept = Vectors.where(width, j -> sizes[j] > 0);
    this.centres = Vectors.of(kept.length, k -> intercept ? moments[kept[k]].mean() : 0);
    this.scales = Vectors.of(kept.length, k -> scale ? sizes[kept[k]] : 1);
  }

  public double[] means() {
    return Vectors.of(width, j -> moments[j].mean());
  }

  public double[] deviations() {
    return Vectors.of(width, j -> moments[j].deviation());
  }

  /** Sets the intercept among a solver's coefficients, if there is one, and returns them. */
  public double[] withConstant(double[] solved, double constant) {
    if (intercept) {
      solved[kept.length] = constant;
    }
    return solved;
  }

  public int width() {
    return width;
  }

  /** The solver's columns in terms of all columns centred at these points. */
  public Axes axes(double[] origins) {
    return new Axes(
        width, kept, Vectors.plus(centres, -1, Vectors.select(origins, kept)), scales, intercept);
  }

  /** The columns that vary, centred and scaled. */
  public Matrix transform(Matrix features) {
    return features.selectColumns(kept).standardized(centres, scales, algebra);
  }

  /** The solver's matrix; an intercept is its last column. */
  public Matrix design(Matrix features) {
    return intercept ? transform(features).withOnes() : transform(features);
  }

  /** The columns that vary, each with its centre and scale. */
  public Axes axes() {
    return axes(new double[width]);
  }

  /** The number of the solver's columns. */
  public int size() {
    return kept.length + (intercept ? 1 : 0);
  }

  /** The original column behind one of the solver's, or −1 for the intercept. */
  public int original(int column) {
    return column < kept.length ? kept[column] : -1;
  }

  public double scale(int column) {
    return scales[column];
  }

  /** The size, on an output's own scale, of a link of 1 on the solver's. */
  public double unit(int output) {
    return units.applyAsDouble(output);
  }

  /** A solver's coefficients, cut into those of each output and in that output's own unit. */
  public List<double[]> byOutput(double[] solved) {
    return IntStream.range(0, solved.length / size())
        .mapToObj(
            k -> Vectors.scaled(unit(k), Arrays.copyOfRange(solved, k * size(), (k + 1) * size())))
        .toList();
  }

  /**
   * The link that a solver's coefficients give at the mean of other rows. There is an intercept.
   */
  public double linkAt(Standardization other, double[] solved) {
    return solved[kept.length]
        + Vectors.sum(
            Vectors.of(
                kept.length,
                k -> solved[k] * (other.moments[kept[k]].mean() - centres[k]) / scales[k]));
  }

  /** A coefficient that rests on a bound comes back as exactly that bound. */
  public <T> T restore(double[] solved, BiFunction<double[], Double, T> model) {
    double[] coefficients = unscale(solved);
    double constant = solved.length > kept.length ? solved[kept.length] : 0;
    for (int k = 0; k < kept.length; k++) {
      int j = kept[k];
      coefficients[j] =
          solved[k] <= rules.lower(j) * scales[k]
              ? rules.lower(j)
              : solved[k] >= rules.upper(j) * scales[k] ? rules.upper(j) : coefficients[j];
      constant -= coefficients[j] * centres[k];
    }
    for (int j : rules.isPlain() ? List.<Integer>of() : constantColumns()) {
      coefficients[j] = Math.max(rules.lower(j), Math.min(rules.upper(j), 0));
      constant -= coefficients[j] * moments[j].mean();
    }
    return model.apply(coefficients, reportsIntercept ? constant : 0);
  }

  /**
   * Numbers for the solver's columns, such as standard errors, on the original scale and in their
   * original places.
   */
  public double[] unscale(double[] solved) {
    // Adding zero turns −0 into 0.
    return spread(Vectors.of(kept.length, k -> solved[k] / scales[k] + 0.0));
  }

  /** A solver's coefficients at their original positions, still on its scale. */
  public double[] spread(double[] solved) {
    return Vectors.spread(solved, kept, width);
  }

  /** The vector whose product with a solver's coefficients is the original intercept. */
  public double[] interceptContrast() {
    return Vectors.of(kept.length + 1, k -> k < kept.length ? -centres[k] / scales[k] : 1);
  }

  public boolean hasIntercept() {
    return intercept;
  }

  public List<Integer> constantColumns() {
    return IntStream.range(0, width).filter(j -> Arrays.binarySearch(kept, j) < 0).boxed().toList();
  }
}
