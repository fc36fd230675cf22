package org.onsager.algorithms.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.onsager.core.Memory;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * An orthonormal basis of the Krylov space of Σ̂ and one vector, in which Σ̂ is tridiagonal. A few
 * products find the top of the spectrum, and enough of them apply any function of Σ̂ to the vector.
 */
public final class Lanczos {
  private static final double BREAKDOWN = 1e-14;
  private static final double TOP_TOLERANCE = 1e-3;
  private static final double FUNCTION_TOLERANCE = 1e-9;

  private final UnaryOperator<double[]> covariance;
  private final double[] metric;
  private final LinearAlgebra algebra;
  private final double startNorm;
  private final List<double[]> basis = new ArrayList<>();
  private final List<Double> diagonal = new ArrayList<>();
  private final List<Double> beside = new ArrayList<>();
  private double[] rest;
  private double restNorm;
  private Eigensystem coarse = new Eigensystem(new double[0], new double[0][]);
  private Eigensystem fine = coarse;

  Lanczos(Objective objective, double[] start, LinearAlgebra algebra) {
    this(objective::covariance, objective.metric(), start, algebra);
  }

  private Lanczos(
      UnaryOperator<double[]> covariance, double[] metric, double[] start, LinearAlgebra algebra) {
    this.covariance = covariance;
    this.metric = metric;
    this.algebra = algebra;
    this.rest = start;
    this.restNorm = Vectors.norm(start, metric);
    this.startNorm = restNorm;
  }

  /**
   * The eigensystem of a symmetric operator's tridiagonal form after so many steps. Its values and
   * its vectors' squared first entries are a Gauss quadrature of the spectrum as the start sees it.
   */
  public static Eigensystem tridiagonalized(
      UnaryOperator<double[]> operator, double[] start, int steps, LinearAlgebra algebra) {
    Lanczos lanczos = new Lanczos(operator, Vectors.filled(start.length, 1), start, algebra);
    lanczos.growTo(steps);
    return lanczos.fine;
  }

  /** The largest eigenvalue from above: the top Ritz value plus its residual. */
  static double largestEigenvalue(Objective objective, LinearAlgebra algebra) {
    double[] metric = objective.metric();
    SplittableRandom random = new SplittableRandom(0);
    // Random, so that no direction is missed; shifted, because a kernel's top eigenvector is
    // positive.
    double[] start =
        Vectors.of(
            metric.length,
            j -> metric[j] == 0 ? 0 : (1 + random.nextGaussian()) / Math.sqrt(metric[j]));
    Lanczos lanczos = new Lanczos(objective, start, algebra);
    double bound = 0;
    for (int size = 6; !lanczos.isComplete(); size += Math.max(2, size / 4)) {
      lanczos.growTo(size);
      int last = lanczos.basis.size() - 1;
      double residual = lanczos.restNorm * Math.abs(lanczos.fine.vectors()[last][last]);
      bound = lanczos.fine.values()[last] + residual;
      if (residual <= TOP_TOLERANCE * bound) {
        break;
      }
    }
    return bound;
  }

  /** f(Σ̂) times the starting vector, growing the basis until a smaller one gives the same. */
  double[] apply(DoubleUnaryOperator function) {
    double[] coordinates = coordinates(fine, function);
    while (!isComplete() && !agree(coordinates, coordinates(coarse, function))) {
      growTo(basis.size() + Math.max(10, basis.size() / 3));
      coordinates = coordinates(fine, function);
    }
    double[] result = new double[metric.length];
    algebra.times(basis.toArray(double[][]::new), coordinates, result);
    return result;
  }

  private boolean agree(double[] fineCoordinates, double[] coarseCoordinates) {
    return coarseCoordinates.length > 0
        && Vectors.norm(
                Vectors.plus(
                    fineCoordinates, -1, Arrays.copyOf(coarseCoordinates, fineCoordinates.length)))
            <= FUNCTION_TOLERANCE * Vectors.norm(fineCoordinates);
  }

  private double[] coordinates(Eigensystem system, DoubleUnaryOperator function) {
    double[] coordinates = new double[system.values().length];
    for (int k = 0; k < coordinates.length; k++) {
      algebra.addScaled(
          startNorm
              * system.vectors()[k][0]
              * function.applyAsDouble(Math.max(0, system.values()[k])),
          system.vectors()[k],
          coordinates);
    }
    return coordinates;
  }

  private boolean isComplete() {
    return basis.size() == metric.length
        || !(restNorm > BREAKDOWN * diagonal.stream().reduce(0.0, Math::max));
  }

  private void growTo(int size) {
    Memory.require(
        8.0 * size * (metric.length + 4.0 * size),
        "A Krylov basis of " + size + " vectors",
        "Use a larger lambda, or an iterative filter.");
    while (basis.size() < size && !isComplete()) {
      Cancellation.check();
      double[] next = Vectors.scaled(1 / restNorm, rest);
      beside.add(restNorm);
      basis.add(next);
      rest = covariance.apply(next);
      double[][] vectors = basis.toArray(double[][]::new);
      diagonal.add(project(vectors) + project(vectors));
      restNorm = Vectors.norm(rest, metric);
    }
    double[][] tridiagonal = new double[basis.size()][basis.size()];
    for (int k = 0; k < tridiagonal.length; k++) {
      tridiagonal[k][k] = diagonal.get(k);
      if (k > 0) {
        tridiagonal[k][k - 1] = beside.get(k);
        tridiagonal[k - 1][k] = beside.get(k);
      }
    }
    coarse = fine;
    fine = algebra.eigensystem(tridiagonal);
  }

  /** Takes the basis out of the rest, and returns the newest vector's share. */
  private double project(double[][] vectors) {
    double[] shares = new double[vectors.length];
    algebra.transposeTimes(vectors, Vectors.product(metric, rest), shares);
    double[] inside = new double[rest.length];
    algebra.times(vectors, shares, inside);
    rest = Vectors.plus(rest, -1, inside);
    return shares[shares.length - 1];
  }
}
