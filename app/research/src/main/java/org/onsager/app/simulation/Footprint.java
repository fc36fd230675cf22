package org.onsager.app.simulation;

import java.io.Serializable;

/**
 * The heap that one trial needs.
 *
 * @param explicit whether every entry is drawn, and not only the products that the solver asks for
 * @param working bytes for the matrix, the data and the solver
 * @param growth the most bytes that an iteration adds to a matrix-free operator
 */
record Footprint(boolean explicit, double working, double growth) implements Serializable {
  /** An operator that grows also slows down, as the square of the iterations. */
  static final int GROWING_ITERATION_LIMIT = 500;

  /** Room for fewer iterations than this is not worth a start. */
  private static final int FEWEST_ITERATIONS = 15;

  /** The matrix and the factors that it is drawn from, then a solver's Gram matrix and factors. */
  static Footprint explicit(int rows, int columns) {
    double side = Math.min(rows, columns);
    return new Footprint(
        true, 32.0 * rows * columns + 32 * side * side + 256.0 * (rows + columns), 0);
  }

  /** An operator that does not grow is a fast transform, and has tables and padding instead. */
  static Footprint matrixFree(int rows, int columns, boolean grows) {
    double pair = 8.0 * (rows + columns);
    return new Footprint(false, (grows ? 16 : 48) * pair, grows ? 4 * pair : 0);
  }

  Footprint plus(double bytes) {
    return new Footprint(explicit, working + bytes, growth);
  }

  /** The least that lets a trial start, for so many traced iterations or else 0. */
  double least(int tracedIterations) {
    return working + growth * (tracedIterations > 0 ? tracedIterations : FEWEST_ITERATIONS);
  }

  /** The most that a trial can come to hold, the products of its optimality checks included. */
  double most(int tracedIterations) {
    return working
        + 1.1 * growth * (tracedIterations > 0 ? tracedIterations : GROWING_ITERATION_LIMIT);
  }
}
