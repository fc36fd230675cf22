package org.onsager.benchmarks.data;

import java.util.random.RandomGenerator;
import org.onsager.core.linear.Matrix;

/** Draws a matrix of features. */
@FunctionalInterface
public interface Design {
  Matrix draw(int rows, int columns, RandomGenerator random);
}
