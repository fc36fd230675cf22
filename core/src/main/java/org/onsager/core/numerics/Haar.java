package org.onsager.core.numerics;

import java.util.random.RandomGenerator;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A uniformly random orthogonal matrix O that is drawn only as far as it is used. It keeps
 * orthonormal inputs uₖ and outputs vₖ = O uₖ; the part of a vector outside their span becomes a
 * new u, paired with a random direction orthogonal to the vₖ. This is exact in distribution, and T
 * products cost O(nT) memory and O(nT²) time. An instance belongs to one thread.
 */
public final class Haar {
  private final int size;
  private final Frame inputs;
  private final Frame outputs;
  private final Deflation forwards;
  private final Deflation backwards;

  /** Keeps the generator. */
  public Haar(int size, RandomGenerator random) {
    this.size = size;
    this.inputs = new Frame(size, random);
    this.outputs = new Frame(size, random);
    this.forwards = new Deflation(inputs, size);
    this.backwards = new Deflation(outputs, size);
  }

  /** The first columns of such a matrix, with every entry drawn. */
  public static double[][] columns(
      int size, int count, RandomGenerator random, LinearAlgebra algebra) {
    double[][] normal = Vectors.table(count, k -> Vectors.gaussian(size, random));
    // Only the factorisation whose R has a positive diagonal gives the uniform law.
    return algebra.orthonormalize(normal);
  }

  /** The memory that the products so far have taken. */
  public double heldBytes() {
    return 16.0 * size * inputs.size();
  }

  /** O x. */
  public double[] times(double[] x, LinearAlgebra algebra) {
    return carry(x, forwards, outputs, algebra);
  }

  /** Oᵀ x. */
  public double[] transposeTimes(double[] x, LinearAlgebra algebra) {
    return carry(x, backwards, inputs, algebra);
  }

  private double[] carry(double[] x, Deflation from, Frame to, LinearAlgebra algebra) {
    double square = algebra.dot(x, x);
    if (!Double.isFinite(square)) {

      // A diverging solver must see that it diverges, and must not spoil the frames.
      return Vectors.filled(size, Double.NaN);
    }
    double[] coordinates = from.absorb(x, square, algebra);
    while (to.size() < coordinates.length) {
      to.extend(algebra);
    }
    return to.combine(coordinates, algebra);
  }
}
