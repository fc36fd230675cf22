package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.FeatureMap;
import org.onsager.core.teacher.Overlaps;

/** Rows of true features, and the teacher's prediction z₀ from the inputs of each. */
record FeatureRows(Matrix features, double[] truths) {
  static FeatureRows draw(
      int rows,
      Function<double[][], Matrix> map,
      double[] signal,
      RandomGenerator random,
      LinearAlgebra algebra) {
    double deviation = 1 / Math.sqrt(signal.length);
    double[][] inputs = new double[signal.length][];
    Arrays.setAll(inputs, k -> Vectors.scaled(deviation, Vectors.gaussian(rows, random)));
    return new FeatureRows(
        map.apply(inputs), DenseMatrix.wrapColumns(rows, inputs).times(signal, algebra));
  }

  /** So many test rows add less to a trial's scatter than its training rows do. */
  static int testRows(int columns) {
    return Math.max(1000, 2 * columns);
  }

  /** The heap for the map, the inputs and the test rows, with a copy of each for a product. */
  static double bytes(FeatureMap map, int rows, int columns) {
    double tests = testRows(columns);
    return 16 * (tests * columns + map.inputs(columns) * (tests + rows + columns));
  }

  /** How the predictions of these coefficients lie beside the true ones. */
  Overlaps overlaps(double[] coefficients, LinearAlgebra algebra) {
    return Overlaps.of(truths, features.times(coefficients, algebra));
  }
}
