package org.onsager.ensembles.space;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * n labelled samples from a {@link FiniteSpace}. With Vⱼᵢ = eᵢ(xⱼ) and D = diag(d), the kernel
 * matrix is K = VDVᵀ, and coefficients c stand for the function Σⱼ cⱼK(xⱼ, ·)/n. The arrays that it
 * returns are shared, and nobody changes them.
 */
public final class SpaceSample {
  private final double[] eigenvalues;
  private final double[] target;
  private final double[][] rows;
  private final double[] labels;
  private final LinearAlgebra algebra;
  private final double[][] kernel;

  SpaceSample(
      double[] eigenvalues,
      double[] target,
      double[][] rows,
      double[] labels,
      LinearAlgebra algebra) {
    this.eigenvalues = eigenvalues;
    this.target = target;
    this.rows = rows;
    this.labels = labels;
    this.algebra = algebra;
    this.kernel = algebra.gram(rows, Vectors.scaled(1.0 / rows.length, eigenvalues));
  }

  /** K/n, which has the non-zero eigenvalues of the sample covariance Σ̂. */
  public double[][] kernel() {
    return kernel;
  }

  public double[] labels() {
    return labels;
  }

  /**
   * The mean over all N points of the squared distance to the target: ‖DVᵀc/n − θ‖², a quadratic
   * form in c.
   */
  public ToDoubleFunction<double[]> excessRisk() {
    double[] scales = Vectors.scaled(1.0 / rows.length, eigenvalues);
    double[][] quadratic = algebra.gram(rows, Vectors.product(scales, scales));
    double[] linear = atSamples(Vectors.product(scales, target));
    double constant = algebra.dot(target, target);
    double trace = Vectors.sum(Vectors.of(rows.length, j -> quadratic[j][j]));
    return coefficients -> {
      double[] image = new double[rows.length];
      algebra.times(quadratic, coefficients, image);
      double risk = algebra.dot(coefficients, Vectors.plus(image, -2, linear)) + constant;
      // Close to the target, or with huge coefficients, the form cancels and the long sum does not.
      if (risk > 1e-10 * (constant + trace * algebra.dot(coefficients, coefficients))) {
        return risk;
      }
      double[] error = Vectors.plus(Vectors.product(scales, combine(coefficients)), -1, target);
      return algebra.dot(error, error);
    };
  }

  /** ‖Σ̂ − Σ‖, in the operator norm. */
  public double covarianceDeviation() {
    double[] roots = roots();
    return SymmetricNorm.of(
        w ->
            Vectors.plus(
                Vectors.product(roots, combine(atSamples(Vectors.product(roots, w)))),
                -1,
                Vectors.product(eigenvalues, w)),
        eigenvalues.length,
        algebra);
  }

  /**
   * ‖(Σ̂ + λ)⁻¹(Σ + λ)‖, in the operator norm.
   *
   * @throws NoAnswerException if λ is lost in rounding beside the kernel
   */
  public double covarianceRatio(double lambda) {
    if (!(lambda >= 1e-10 * eigenvalues[0])) {
      throw new NoAnswerException("Lambda must be at least 1e-10 of the largest eigenvalue.");
    }
    double[][] shifted = Arrays.stream(kernel).map(double[]::clone).toArray(double[][]::new);
    for (int j = 0; j < shifted.length; j++) {
      shifted[j][j] += lambda;
    }
    Cholesky factor = Cholesky.of(shifted, algebra).orElseThrow();
    double[] roots = roots();
    // λ(Σ̂ + λ)⁻¹, by Woodbury's identity.
    UnaryOperator<double[]> residual =
        w ->
            Vectors.plus(
                w,
                -1,
                Vectors.product(
                    roots, combine(factor.solve(atSamples(Vectors.product(roots, w))))));
    double[] raised = Vectors.of(eigenvalues.length, i -> eigenvalues[i] / lambda + 1);
    return Math.sqrt(
        SymmetricNorm.of(
            w ->
                Vectors.product(raised, residual.apply(residual.apply(Vectors.product(raised, w)))),
            eigenvalues.length,
            algebra));
  }

  /**
   * ‖r(Σ̂) − r(Σ)‖ for the residual r = 1 − σ·g(σ), in the operator norm.
   *
   * @param gains g at many eigenvalues at once: it is given those of Σ̂ and of Σ together
   */
  public double residualDeviation(UnaryOperator<double[]> gains) {
    Eigensystem system = algebra.eigensystem(kernel);
    int samples = rows.length;
    double[] all =
        gains.apply(
            Vectors.of(
                samples + eigenvalues.length,
                k -> k < samples ? Math.max(0, system.values()[k]) : eigenvalues[k - samples]));
    double[] kept = Vectors.product(eigenvalues, Arrays.copyOfRange(all, samples, all.length));
    double[] roots = roots();
    // Σ̂·g(Σ̂) = RVᵀ·g(K/n)·VR.
    return SymmetricNorm.of(
        w -> {
          double[] coordinates = new double[samples];
          algebra.transposeTimes(
              system.vectors(), atSamples(Vectors.product(roots, w)), coordinates);
          double[] filtered = new double[samples];
          algebra.times(
              system.vectors(), Vectors.of(samples, k -> all[k] * coordinates[k]), filtered);
          return Vectors.plus(
              Vectors.product(kept, w), -1, Vectors.product(roots, combine(filtered)));
        },
        eigenvalues.length,
        algebra);
  }

  /** The diagonal R for which Σ̂ = RVᵀVR. */
  private double[] roots() {
    return Vectors.of(eigenvalues.length, i -> Math.sqrt(eigenvalues[i] / rows.length));
  }

  /** Vw. */
  private double[] atSamples(double[] weights) {
    double[] values = new double[rows.length];
    algebra.transposeTimes(rows, weights, values);
    return values;
  }

  /** Vᵀc. */
  private double[] combine(double[] coefficients) {
    double[] sum = new double[eigenvalues.length];
    algebra.times(rows, coefficients, sum);
    return sum;
  }
}
