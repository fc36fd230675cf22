package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.spectral.KernelRows;
import org.onsager.core.InvalidInputException;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The function b + Σₖ cₖ·k(centreₖ, (a − shifts)/scales) of a row a.
 *
 * @param columns the columns in use; constant ones are left out
 * @param shifts subtracted from those columns
 * @param scales their divisors
 * @param centers rows that are already shifted and scaled
 * @param coefficients one per centre
 */
public record KernelModel(
    Kernel kernel,
    int[] columns,
    double[] shifts,
    double[] scales,
    double[][] centers,
    double[] coefficients,
    double intercept)
    implements Predictor {
  /** Rows are unpacked in blocks of about this many entries. */
  private static final int BLOCK = 1 << 18;

  /** Refuses arrays whose lengths do not agree. */
  public KernelModel {
    if (shifts.length != columns.length
        || scales.length != columns.length
        || centers.length == 0
        || coefficients.length != centers.length
        || Arrays.stream(centers).anyMatch(centre -> centre.length != columns.length)) {
      throw new InvalidInputException(
          "A kernel model needs a shift, a scale and a coordinate of each centre per column, and a"
              + " coefficient per centre.");
    }
  }

  @Override
  public double[] link(Matrix features, LinearAlgebra algebra) {
    if (Arrays.stream(columns).anyMatch(column -> column < 0 || column >= features.columns())) {
      throw InvalidInputException.of(
          "The data have %s columns, too few for the model.", features.columns());
    }
    double[] links = new double[features.rows()];
    ToDoubleFunction<double[]> function = function(algebra);
    int height = Math.max(1, BLOCK / Math.max(1, features.columns()));
    for (int from = 0; from < links.length; from += height) {
      int start = from;
      double[][] rows = KernelRows.points(features, from, Math.min(links.length, from + height));
      algebra.forEach(rows.length, i -> links[start + i] = function.applyAsDouble(rows[i]));
    }
    return links;
  }

  /**
   * Prepares to evaluate whole rows one at a time, from any thread, with the same values as in a
   * batch.
   */
  public ToDoubleFunction<double[]> function(LinearAlgebra algebra) {
    LinearAlgebra serial = algebra.serial();
    KernelRows kernelRows = new KernelRows(kernel, centers, serial);
    return row -> {
      double[] point = Vectors.of(columns.length, k -> (row[columns[k]] - shifts[k]) / scales[k]);
      return intercept + serial.dot(kernelRows.at(new double[][] {point})[0], coefficients);
    };
  }
}
