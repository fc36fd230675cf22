package org.onsager.core.numerics;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Hands a frame each vector less its part along the one before. A solver's successive vectors are
 * nearly parallel, and a frame would take two more passes to find that out.
 */
final class Deflation {
  private final Frame frame;
  private final double[] last;
  private double lastSquare;
  private double[] lastCoordinates = new double[0];

  Deflation(Frame frame, int dimension) {
    this.frame = frame;
    this.last = new double[dimension];
  }

  /** The vector's coordinates, given its finite squared length. The array is left alone. */
  double[] absorb(double[] vector, double square, LinearAlgebra algebra) {
    double ratio = algebra.dot(vector, last) / lastSquare;
    double share = Double.isFinite(ratio) ? ratio : 0;
    double[] coordinates =
        frame.absorb(Vectors.plus(vector, -share, last), Math.sqrt(square), algebra);
    algebra.addScaled(share, lastCoordinates, coordinates);
    System.arraycopy(vector, 0, last, 0, last.length);
    lastSquare = square;
    lastCoordinates = coordinates;
    return coordinates;
  }
}
