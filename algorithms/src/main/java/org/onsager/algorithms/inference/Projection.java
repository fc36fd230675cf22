package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;

/** Finds the direction m in which a score speaks of one contrast c alone: Gm ≈ c. */
interface Projection {
  /**
   * A contrast that an exact dependence among the columns changes by this share of its size is not
   * identified.
   */
  double TOLERANCE = 1e-4;

  /** Empty if the rows do not identify the contrast. */
  Optional<Direction> of(Contrast contrast);

  /**
   * The direction m and its image Gm, each with an entry for every coefficient, and the columns of
   * G.
   */
  record Direction(double[] vector, double[] image, IntFunction<double[]> columns) {}

  /** Solves Gm = c, which takes many more rows than columns. */
  static Projection exact(LocalModel model, LinearAlgebra algebra) {
    int[] all = IntStream.range(0, model.size()).toArray();
    double[][] hessian = model.block(all);
    Span span = Span.of(model, all, hessian, algebra);
    int[] spanned =
        Arrays.stream(all).filter(c -> Arrays.binarySearch(span.members(), c) < 0).toArray();
    return contrast -> {
      double[] vector = span.solveAll(contrast.on(all));
      return Optional.of(new Direction(vector, contrast.on(all), c -> hessian[c]))
          .filter(
              found ->
                  Arrays.stream(spanned)
                      .allMatch(
                          c ->
                              Math.abs(algebra.dot(hessian[c], vector) - contrast.weight(c))
                                  <= TOLERANCE));
    };
  }
}
