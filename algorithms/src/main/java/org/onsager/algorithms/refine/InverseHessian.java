package org.onsager.algorithms.refine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The pseudo-inverse T Tᵀ of H = AᵀWA + diag(D), for columns so nearly collinear that H cannot be
 * factored. The columns of T are directions whose images under B = [W^½A; D^½] are orthonormal, so
 * T plays the part of R⁻¹ in B = QR, and loses as few digits. The strong directions are
 * eigenvectors of H. The weak ones, which rounding has mixed, are orthogonalised through the rows.
 */
public final class InverseHessian {
  /** The eigenvectors of more columns than this would cost many times what a fit does. */
  public static final int MAX_COLUMNS = 1000;

  /** Eigenvalues above this share of the largest keep ten digits. */
  private static final double STRONG = 1e-6;

  /** A unit combination of unit columns that is shorter than this is rounding. */
  private static final double NULL = 2e-14;

  private final Matrix matrix;
  private final double[] rootWeights;
  private final double[] rootDiagonal;
  private final LinearAlgebra algebra;
  private final double[] norms;
  private final List<double[]> strong = new ArrayList<>();
  private final List<double[]> weak = new ArrayList<>();
  private final List<double[]> weakImages = new ArrayList<>();

  public InverseHessian(Matrix matrix, double[] weights, double[] diagonal, LinearAlgebra algebra) {
    this(matrix, weights, matrix.gram(weights, algebra), diagonal, algebra);
  }

  /** From AᵀWA, which it overwrites. */
  public InverseHessian(
      Matrix matrix, double[] weights, double[][] gram, double[] diagonal, LinearAlgebra algebra) {
    int size = matrix.columns();
    this.matrix = matrix;
    this.rootWeights = Arrays.stream(weights).map(Math::sqrt).toArray();
    this.rootDiagonal = Arrays.stream(diagonal).map(Math::sqrt).toArray();
    this.algebra = algebra;

    for (int j = 0; j < size; j++) {
      gram[j][j] += diagonal[j];
    }
    this.norms = Vectors.of(size, j -> gram[j][j] > 0 ? Math.sqrt(gram[j][j]) : 1);
    double[] units = Arrays.stream(norms).map(norm -> 1 / norm).toArray();
    Arrays.setAll(gram, j -> Vectors.scaled(units[j], Vectors.product(units, gram[j])));
    Eigensystem system = algebra.eigensystem(gram);
    for (int k = size - 1; k >= 0; k--) {
      double[] direction = Vectors.product(units, system.vectors()[k]);
      if (system.values()[k] > STRONG * system.values()[size - 1]) {
        strong.add(Vectors.scaled(1 / Math.sqrt(system.values()[k]), direction));
      } else {
        addWeak(direction);
      }
    }
  }

  /** Gram–Schmidt, twice for full accuracy. */
  private void addWeak(double[] direction) {
    Cancellation.check();
    double[] image = image(direction);
    for (int pass = 0; pass < 2 && Vectors.norm(image) > NULL; pass++) {
      double[] pull = pull(image);
      for (double[] other : strong) {
        algebra.addScaled(-algebra.dot(other, pull), other, direction);
      }
      for (int k = 0; k < weak.size(); k++) {
        algebra.addScaled(-algebra.dot(weakImages.get(k), image), weak.get(k), direction);
      }
      image = image(direction);
    }
    double length = Vectors.norm(image);
    if (length > NULL) {
      weak.add(Vectors.scaled(1 / length, direction));
      weakImages.add(Vectors.scaled(1 / length, image));
    }
  }

  /** B d. */
  private double[] image(double[] direction) {
    return DoubleStream.concat(
            Arrays.stream(Vectors.product(rootWeights, matrix.times(direction, algebra))),
            Arrays.stream(Vectors.product(rootDiagonal, direction)))
        .toArray();
  }

  /** Bᵀ r. */
  private double[] pull(double[] image) {
    double[] pull = matrix.transposeTimes(Vectors.product(rootWeights, image), algebra);
    algebra.addProduct(
        1, rootDiagonal, Arrays.copyOfRange(image, matrix.rows(), image.length), pull);
    return pull;
  }

  private Stream<double[]> directions() {
    return Stream.concat(strong.stream(), weak.stream());
  }

  /** Whether no column is a combination of the others, to rounding. */
  public boolean hasFullRank() {
    return strong.size() + weak.size() == norms.length;
  }

  /** Whether some columns are nearly collinear without being exactly so. */
  public boolean hasWeakDirections() {
    return !weak.isEmpty();
  }

  /** About the condition number of B with unit columns, apart from exact collinearity. */
  public double conditionNumber() {
    return directions()
        .mapToDouble(direction -> Vectors.norm(Vectors.product(norms, direction)))
        .max()
        .orElse(1);
  }

  /** H⁻¹b. */
  public double[] solve(double[] right) {
    double[] solution = new double[norms.length];
    directions()
        .forEach(
            direction -> algebra.addScaled(algebra.dot(direction, right), direction, solution));
    return solution;
  }

  /** Tᵀb, whose squared norm is bᵀH⁻¹b. */
  public double[] whiten(double[] right) {
    return directions().mapToDouble(direction -> algebra.dot(direction, right)).toArray();
  }
}
