package org.onsager.algorithms.fit;

import java.util.Arrays;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** The linear predictor aᵀx + b, on the scale of the original columns. */
public record LinearModel(double[] coefficients, double intercept) implements Predictor {
  @Override
  public double[] link(Matrix features, LinearAlgebra algebra) {
    if (features.columns() != coefficients.length) {
      throw InvalidInputException.of(
          "The model has %s columns, and the data %s.", coefficients.length, features.columns());
    }
    double[] products = features.times(coefficients, algebra);
    return Vectors.of(products.length, i -> products[i] + intercept);
  }

  /** How many coefficients are not zero; the intercept does not count. */
  public int nonzeros() {
    return (int) Arrays.stream(coefficients).filter(value -> value != 0).count();
  }
}
