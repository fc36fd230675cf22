package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.refine.InverseHessian;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.validation.Errors;

/** The covariance of an unpenalised smooth fit. */
final class Covariance {
  /** A column with less than this share of its square left by the others is not determined. */
  private static final double MIN_PIVOT = 1e-12;

  /** With less than this share, Cholesky's factor may keep too few digits. */
  private static final double WEAK_PIVOT = 1e-6;

  private static final int MAX_COLUMNS = 4000;

  private Covariance() {}

  /**
   * Only counts count rows. Weights are relative, and bring the sandwich; but those of shares are
   * trials, within rows that count once each.
   */
  static Optional<StandardErrors> standardErrors(
      Problem problem,
      Standardization standardization,
      Samples given,
      double[] counts,
      Optional<Errors> kind,
      Fit fit,
      LinearAlgebra algebra) {

    int size = problem.columns();
    Loss loss = problem.loss();
    boolean trials = loss.labels() == LabelDomain.PROPORTION;
    double count = Vectors.sum(counts);
    double total = trials ? Vectors.sum(given.weights()) : count;
    StandardErrors.Method method =
        method(
            loss, kind.orElse(given.isWeighted() && !trials ? Errors.SANDWICH : Errors.CLASSICAL));
    if (loss.derivatives().isEmpty()
        || !isUnpenalized(problem.penalty(), fit.lambda())
        || (trials && method == StandardErrors.Method.LIKELIHOOD ? total : count) <= size
        || size > MAX_COLUMNS) {
      return Optional.empty();
    }
    Matrix matrix = problem.design().toMatrix(algebra);
    double[] links = problem.predictions(fit.solution().optimum().coefficients(), algebra);
    Problem.RowDerivatives local = problem.derivativesAt(links);
    double[] slopes = local.slopes();
    double[] curvatures = local.curvatures();
    loss.information()
        .ifPresent(
            information -> Arrays.setAll(curvatures, i -> information.applyAsDouble(links[i])));
    Optional<Factor> factor =
        factor(matrix, Vectors.product(problem.weights(), curvatures), algebra);
    if (factor.isEmpty()) {
      return Optional.empty();
    }
    OptionalDouble pearson =
        count > size ? pearson(problem, links, total / (count - size)) : OptionalDouble.empty();
    double[] scores = Vectors.product(problem.weights(), Vectors.product(slopes, slopes));
    double dispersion =
        switch (method) {
          case LIKELIHOOD -> 1 / total;
          case QUASI_LIKELIHOOD -> pearson.orElseThrow() / total;
          default -> Vectors.sum(scores) / (curvatures[0] * (count - size));
        };
    // A row's term of the sandwich has the square of the weight of each observation that it stands
    // for.
    double[] meat =
        Vectors.of(scores.length, i -> scores[i] * problem.weights()[i] * count / counts[i]);
    ToDoubleFunction<double[]> deviation =
        contrast ->
            method == StandardErrors.Method.SANDWICH
                ? Vectors.norm(matrix.times(factor.get().solve().apply(contrast), algebra), meat)
                    / Math.sqrt(count - size)
                : Vectors.norm(factor.get().whiten().apply(contrast)) * Math.sqrt(dispersion);

    return Optional.of(
        StandardErrors.of(
            deviation, standardization, standardization.hasIntercept(), method, pearson));
  }

  /** The maps b ↦ H⁻¹b, and b ↦ a vector whose squared norm is bᵀH⁻¹b. */
  private record Factor(UnaryOperator<double[]> solve, UnaryOperator<double[]> whiten) {}

  /** Empty if the columns do not determine the coefficients. */
  private static Optional<Factor> factor(Matrix matrix, double[] weights, LinearAlgebra algebra) {
    int size = matrix.columns();
    boolean small = size <= InverseHessian.MAX_COLUMNS;
    double[][] hessian = matrix.gram(weights, algebra);
    Optional<Factor> plain =
        Cholesky.of(hessian, algebra)
            .filter(
                found ->
                    IntStream.range(0, size)
                        .allMatch(
                            j -> found.pivot(j) > (small ? WEAK_PIVOT : MIN_PIVOT) * hessian[j][j]))
            .map(found -> new Factor(found::solve, found::solveLower));
    return plain.isPresent() || !small
        ? plain
        : Optional.of(new InverseHessian(matrix, weights, hessian, new double[size], algebra))
            .filter(InverseHessian::hasFullRank)
            .map(inverse -> new Factor(inverse::solve, inverse::whiten));
  }

  private static StandardErrors.Method method(Loss loss, Errors kind) {
    if (kind == Errors.SANDWICH || !Errors.CLASSICAL.suits(loss)) {
      return StandardErrors.Method.SANDWICH;
    }
    if (loss.hasUnitDispersion()) {
      return StandardErrors.Method.LIKELIHOOD;
    }
    return loss.curvature().isConstant()
        ? StandardErrors.Method.LEAST_SQUARES
        : StandardErrors.Method.QUASI_LIKELIHOOD;
  }

  /** Σ w·(y − μ)²/V(μ), times the correction for the degrees of freedom. */
  private static OptionalDouble pearson(Problem problem, double[] links, double correction) {
    Loss loss = problem.loss();
    // The mean of two classes fixes their variance, also where they are given as shares.
    boolean classes =
        loss.labels() == LabelDomain.BINARY
            || (loss.labels() == LabelDomain.PROPORTION
                && Arrays.stream(problem.labels()).allMatch(share -> share % 1 == 0));
    if (loss.varianceFunction().isEmpty() || (classes && loss.hasUnitDispersion())) {
      return OptionalDouble.empty();
    }
    DoubleUnaryOperator response = loss.inverseLink().orElse(DoubleUnaryOperator.identity());
    DoubleUnaryOperator variance = loss.varianceFunction().get();
    double sum = 0;
    for (int i = 0; i < links.length; i++) {
      double mean = response.applyAsDouble(links[i]);
      double residual = problem.labels()[i] - mean;
      sum +=
          residual == 0
              ? 0
              : problem.weights()[i] * residual * residual / variance.applyAsDouble(mean);
    }
    return OptionalDouble.of(sum * correction);
  }

  private static boolean isUnpenalized(Penalty penalty, double lambda) {
    return penalty.regularizer().vanishesAt(lambda)
        || IntStream.range(0, penalty.size()).allMatch(j -> penalty.factor(j) == 0);
  }
}
