package org.onsager.algorithms.fit;

import java.util.Arrays;
import org.onsager.algorithms.spectral.KernelRows;
import org.onsager.core.InvalidInputException;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/**
 * The function b + Σₖ cₖ·k(centreₖ, (a − shifts)/scales) of a row a.
 *
 * @param columns the columns in use; constant ones are left out
 * @param shifts subtracted from those columns
 * @param scales their divisors
 * @param centres rows that are already shifted and scaled
 * @param coefficients one per centre
 */
public record KernelModel(
    Kernel kernel,
    int[] columns,
    double[] shifts,
    double[] scales,
    double[][] centres,
    double[] coefficients,
    double intercept)
    implements Predictor {
  public KernelModel {
    if (shifts.length != columns.length
        || scales.length != columns.length
        || centres.length == 0
        || coefficients.length != centres.length
        || Arrays.stream(centres).anyMatch(centre -> centre.length != columns.length)) {
      throw new InvalidInputException(
          "A kernel model needs a shift, a scale and a coordinate of each centre per column, and a"
              + " coefficient per centre.");
    }
  }

  @Override
  public double[] link(Matrix features, LinearAlgebra algebra) {
    if (Arrays.stream(columns).anyMatch(column -> column < 0 || column >= features.columns())) {
      throw new InvalidInputException(
          "The data have " + features.columns() + " columns, too few for the model.");
    }
    double[] links = new double[features.rows()];
    // A product per row, so that a row's value does not depend on its neighbours in the batch.
    new KernelRows(kernel, centres, algebra)
        .forEachBlock(
            features.selectColumns(columns).standardized(shifts, scales),
            (from, values) ->
                algebra.forEach(
                    values.length,
                    i -> links[from + i] = intercept + algebra.dot(values[i], coefficients)));
    return links;
  }
}
