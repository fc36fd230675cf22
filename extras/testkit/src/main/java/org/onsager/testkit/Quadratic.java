package org.onsager.testkit;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Landscape;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The landscape wᵀΣw/2 − hᵀw for a random Σ, with a step under which s·Σ has its spectrum in [0.09,
 * 0.9].
 *
 * @param iterations how many a law should look at
 */
record Quadratic(
    double[][] matrix, Eigensystem system, double[] target, double step, int iterations)
    implements Landscape {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();

  static Quadratic draw(RandomGenerator random) {
    int size = random.nextInt(1, 9);
    double[][] factors = new double[size][];
    Arrays.setAll(factors, i -> Vectors.gaussian(size, random));
    double[][] gram = new double[size][];
    Arrays.setAll(gram, i -> Vectors.of(size, j -> ALGEBRA.dot(factors[i], factors[j])));
    double top = Vectors.largest(ALGEBRA.eigenvalues(gram));
    double step = Math.pow(10, random.nextDouble(-2, 2));
    double[][] matrix = new double[size][];
    Arrays.setAll(
        matrix,
        i ->
            Vectors.of(
                size,
                j ->
                    IterativeFilter.STEP_SHARE
                        / step
                        * (0.9 * gram[i][j] / top + (i == j ? 0.1 : 0))));
    return new Quadratic(
        matrix,
        ALGEBRA.eigensystem(matrix),
        Vectors.gaussian(size, random),
        step,
        random.nextInt(1, 40));
  }

  double[] origin() {
    return new double[target.length];
  }

  /** g(Σ)h, from g at each eigenvalue. */
  double[] filtered(double[] gains) {
    double[] sum = origin();
    for (int k = 0; k < gains.length; k++) {
      sum = Vectors.plus(sum, gains[k] * dot(system.vectors()[k], target), system.vectors()[k]);
    }
    return sum;
  }

  @Override
  public double[] gradient(double[] point) {
    return Vectors.plus(curvature(point), -1, target);
  }

  @Override
  public double[] curvature(double[] direction) {
    return Vectors.of(target.length, i -> dot(matrix[i], direction));
  }

  @Override
  public double dot(double[] a, double[] b) {
    return ALGEBRA.dot(a, b);
  }

  @Override
  public String toString() {
    return "eigenvalues %s, step %s, iteration %s"
        .formatted(Arrays.toString(system.values()), step, iterations);
  }
}
