package org.onsager.algorithms.pooled;

import java.util.Arrays;
import org.onsager.core.linear.Vectors;

/**
 * A solver's columns in terms of the base's: column k is (base column {@code kept[k]} −
 * offsetₖ)/scaleₖ, and a last one, if there is an intercept, is the constant.
 *
 * @param width the base's columns without its constant
 */
public record Axes(int width, int[] kept, double[] offsets, double[] scales, boolean intercept) {
  public int size() {
    return kept.length + (intercept ? 1 : 0);
  }

  /** The same with only some columns, in ascending order. An intercept stays. */
  public Axes select(int[] columns) {
    int[] inputs = Arrays.stream(columns).filter(k -> k < kept.length).toArray();
    return new Axes(
        width,
        Vectors.select(kept, inputs),
        Vectors.select(offsets, inputs),
        Vectors.select(scales, inputs),
        intercept);
  }

  /** The base coefficients that make the same predictions. */
  public double[] toBase(double[] coefficients) {
    double[] base = new double[width + 1];
    base[width] = intercept ? coefficients[kept.length] : 0;
    for (int k = 0; k < kept.length; k++) {
      base[kept[k]] = coefficients[k] / scales[k];
      base[width] -= base[kept[k]] * offsets[k];
    }
    return base;
  }

  /** The transpose of {@link #toBase}, which is how gradients come back. */
  double[] pull(double[] gradient) {
    double[] pulled = new double[size()];
    for (int k = 0; k < pulled.length; k++) {
      pulled[k] =
          k < kept.length
              ? (gradient[kept[k]] - offsets[k] * gradient[width]) / scales[k]
              : gradient[width];
    }
    return pulled;
  }

  double[][] pull(double[][] hessian) {
    double[] constant = pull(hessian[width]);
    return Vectors.table(
        size(),
        k ->
            k < kept.length
                ? Vectors.scaled(
                    1 / scales[k], Vectors.plus(pull(hessian[kept[k]]), -offsets[k], constant))
                : constant);
  }

  /** The mean square of each column over these rows, given the base's centres. */
  public double[] squares(Moments rows, double[] centres) {
    return Vectors.of(
        size(),
        k ->
            k == kept.length
                ? 1
                : (rows.variance(kept[k])
                        + Math.pow(rows.meanFrom(kept[k], centres[kept[k]]) - offsets[k], 2))
                    / (scales[k] * scales[k]));
  }
}
