package org.onsager.core.teacher;

import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/**
 * A random map from D inputs to the N columns that the student sees. An input c has independent
 * entries N(0, 1/D), and the teacher acts on it directly: z₀ = cᵀx₀. So the signal and the estimate
 * lie in different spaces, and have no overlap m, angle or mse.
 */
public interface FeatureMap {
  /** D, for so many columns. */
  int inputs(int columns);

  /** Draws the map. It takes the D columns of some rows' inputs to the same rows' features. */
  Function<double[][], Matrix> draw(int columns, RandomGenerator random, LinearAlgebra algebra);
}
