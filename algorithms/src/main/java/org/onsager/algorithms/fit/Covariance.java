package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/** The covariance of an unpenalised smooth fit. */
final class Covariance {
  /** A column with less than this share of its square left by the others is not determined. */
  private static final double MIN_PIVOT = 1e-12;

  private static final int MAX_COLUMNS = 4000;

  private Covariance() {}

  /** Whole-number weights count rows; any others are relative, and the rows count once each. */
  static Optional<StandardErrors> standardErrors(
      Problem problem,
      Standardization standardization,
      double[] givenWeights,
      Fit fit,
      LinearAlgebra algebra) {

    int size = problem.columns();
    double count =
        Arrays.stream(givenWeights).allMatch(weight -> weight == Math.rint(weight))
            ? Vectors.sum(givenWeights)
            : problem.rows();
    if (problem.loss().derivatives().isEmpty()
        || !isUnpenalized(problem.penalty(), fit.lambda())
        || count <= size
        || size > MAX_COLUMNS) {
      return Optional.empty();
    }
    Matrix matrix = problem.design().toMatrix(algebra);
    double[] slopes = new double[problem.rows()];
    double[] curvatures = new double[problem.rows()];
    problem
        .loss()
        .derivatives()
        .get()
        .both(
            problem.predictions(fit.solution().optimum().coefficients(), algebra),
            problem.labels(),
            slopes,
            curvatures);
    double[][] hessian = matrix.gram(Vectors.product(problem.weights(), curvatures), algebra);
    Optional<Cholesky> factor =
        Cholesky.of(hessian, algebra)
            .filter(
                found ->
                    IntStream.range(0, size)
                        .allMatch(j -> found.pivot(j) > MIN_PIVOT * hessian[j][j]));
    if (factor.isEmpty()) {
      return Optional.empty();
    }
    StandardErrors.Method method =
        problem.loss().hasUnitDispersion()
            ? StandardErrors.Method.LIKELIHOOD
            : problem.loss().curvature().isConstant()
                ? StandardErrors.Method.LEAST_SQUARES
                : StandardErrors.Method.SANDWICH;
    double[] scores = Vectors.product(problem.weights(), Vectors.product(slopes, slopes));
    double dispersion =
        method == StandardErrors.Method.LIKELIHOOD
            ? 1 / count
            : Vectors.sum(scores) / (curvatures[0] * (count - size));
    ToDoubleFunction<double[]> deviation =
        contrast ->
            method == StandardErrors.Method.SANDWICH
                ? Vectors.norm(matrix.times(factor.get().solve(contrast), algebra), scores)
                    / Math.sqrt(count - size)
                : Vectors.norm(factor.get().solveLower(contrast)) * Math.sqrt(dispersion);

    return Optional.of(
        new StandardErrors(
            standardization
                .restore(Vectors.of(size, j -> deviation.applyAsDouble(Vectors.unit(size, j))))
                .coefficients(),
            standardization.hasIntercept()
                ? deviation.applyAsDouble(standardization.interceptContrast())
                : 0,
            method));
  }

  private static boolean isUnpenalized(Penalty penalty, double lambda) {
    return penalty.regularizer().vanishesAt(lambda)
        || IntStream.range(0, penalty.size()).allMatch(j -> penalty.factor(j) == 0);
  }
}
