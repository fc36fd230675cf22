package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.Numbers;
import org.onsager.core.kernel.Kernel;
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
final class Standardization {
  /** Solvers square and multiply the columns they are given, so unscaled ones have limits. */
  private static final Range UNSCALED = Range.closed(1e-60, 1e60);

  private final ColumnMoments[] moments;
  private final int width;
  private final int[] kept;
  private final double[] centres;
  private final double[] scales;
  private final boolean intercept;
  private final LinearAlgebra algebra;

  Standardization(
      ColumnMoments[] moments, boolean intercept, boolean scale, LinearAlgebra algebra) {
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
    this.kept = IntStream.range(0, width).filter(j -> sizes[j] > 0).toArray();
    this.centres = Vectors.of(kept.length, k -> intercept ? moments[kept[k]].mean() : 0);
    this.scales = Vectors.of(kept.length, k -> scale ? sizes[kept[k]] : 1);
  }

  double[] means() {
    return Vectors.of(width, j -> moments[j].mean());
  }

  double[] deviations() {
    return Vectors.of(width, j -> moments[j].deviation());
  }

  /** Sets the intercept among a solver's coefficients, if there is one, and returns them. */
  double[] withConstant(double[] solved, double constant) {
    if (intercept) {
      solved[kept.length] = constant;
    }
    return solved;
  }

  int width() {
    return width;
  }

  /** The solver's columns in terms of all columns centred at these points. */
  Axes axes(double[] origins) {
    return new Axes(
        width, kept, Vectors.plus(centres, -1, Vectors.select(origins, kept)), scales, intercept);
  }

  /** The columns that vary, centred and scaled. */
  Matrix transform(Matrix features) {
    return features.selectColumns(kept).standardized(centres, scales, algebra);
  }

  /** The solver's matrix; an intercept is its last column. */
  Matrix design(Matrix features) {
    return intercept ? transform(features).withOnes() : transform(features);
  }

  KernelModel kernelModel(
      Kernel kernel, double[][] points, double[] coefficients, double constant) {
    return new KernelModel(kernel, kept, centres, scales, points, coefficients, constant);
  }

  /** The penalty factors of the solver's columns. */
  double[] factors(double[] original) {
    return Arrays.copyOf(Vectors.select(original, kept), kept.length + (intercept ? 1 : 0));
  }

  LinearModel restore(double[] solved) {
    double[] coefficients = new double[width];
    double constant = solved.length > kept.length ? solved[kept.length] : 0;
    for (int k = 0; k < kept.length; k++) {
      // Adding zero turns −0 into 0.
      coefficients[kept[k]] = solved[k] / scales[k] + 0.0;
      constant -= coefficients[kept[k]] * centres[k];
    }
    return new LinearModel(coefficients, constant);
  }

  /** A solver's coefficients at their original positions, still on its scale. */
  double[] spread(double[] solved) {
    return Vectors.spread(solved, kept, width);
  }

  /** The vector whose product with a solver's coefficients is the original intercept. */
  double[] interceptContrast() {
    return Vectors.of(kept.length + 1, k -> k < kept.length ? -centres[k] / scales[k] : 1);
  }

  boolean hasIntercept() {
    return intercept;
  }

  List<Integer> constantColumns() {
    return IntStream.range(0, width).filter(j -> Arrays.binarySearch(kept, j) < 0).boxed().toList();
  }
}
