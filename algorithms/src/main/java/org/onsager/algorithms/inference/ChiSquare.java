package org.onsager.algorithms.inference;

import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;

/**
 * The test that several estimates are all 0.
 *
 * @param noiseFreedom the degrees of freedom of their estimated covariance; infinite if it is known
 */
public record ChiSquare(double statistic, int freedom, double noiseFreedom) {
  /** xᵀC⁻¹x. Empty if the covariance C is singular. */
  static OptionalDouble form(double[] x, double[][] covariance, LinearAlgebra algebra) {
    return Cholesky.of(covariance, algebra).stream()
        .filter(
            factor ->
                IntStream.range(0, x.length)
                    .allMatch(k -> factor.pivot(k) > 1e-10 * covariance[k][k]))
        .mapToDouble(factor -> algebra.dot(x, factor.solve(x)))
        .filter(Double::isFinite)
        .findFirst();
  }

  /** From the χ² distribution, or else from F for the statistic over its degrees of freedom. */
  public double p() {
    return noiseFreedom == Double.POSITIVE_INFINITY
        ? RegularizedGamma.Q.value(freedom / 2.0, Math.max(0, statistic) / 2)
        : RegularizedBeta.value(
            noiseFreedom / (noiseFreedom + Math.max(0, statistic)),
            noiseFreedom / 2,
            freedom / 2.0);
  }
}
