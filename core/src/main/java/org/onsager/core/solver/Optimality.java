package org.onsager.core.solver;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The relative KKT residual on which every solver stops. Coefficients x are optimal when there are
 * duals u such that
 *
 * <ol>
 *   <li>uᵢ is a slope of g at the prediction zᵢ, and
 *   <li>−Σᵢ wᵢAᵢⱼuᵢ is a slope of λcⱼf at xⱼ, for every column j.
 * </ol>
 *
 * <p>The second is measured per column as a share of ‖aⱼ‖‖u‖, the most that sum could be, after
 * taking off what rounding alone explains. The first holds exactly for a differentiable loss; for
 * any other it is measured as the distance from z to where it would hold, as a share of the
 * predictions' scale. The residual is the worst of these. Rescaling the labels, the weights or any
 * column leaves it unchanged.
 */
public final class Optimality {

  /** At a kink the duals may all vanish, and cannot then be their own yardstick. */
  private static final double MIN_DUAL_SHARE = 1e-4;

  private final Problem problem;
  private final LinearAlgebra algebra;
  private final Scales scales;
  private final double[] columnNorms;
  private final double rootWeight;
  private final double offsetNorm;

  /** Prepares the measure for one problem, at any λ. */
  public Optimality(Problem problem, LinearAlgebra algebra) {
    this.problem = problem;
    this.algebra = algebra;
    this.scales = Scales.of(problem.loss(), problem.labels(), problem.offsets());
    double[] squares = problem.design().columnSquares(problem.weights(), algebra);
    this.columnNorms = Vectors.of(squares.length, j -> squares[j] > 0 ? Math.sqrt(squares[j]) : 1);
    this.offsetNorm = Vectors.norm(problem.offsets(), problem.weights());
    this.rootWeight = Math.sqrt(Vectors.sum(problem.weights()));
  }

  /** The problem's natural units, in which the residual is measured. */
  public Scales scales() {
    return scales;
  }

  /** ‖aⱼ‖ = √(Σᵢ wᵢAᵢⱼ²), or 1 for a column of zeros. Callers do not change the array. */
  public double[] columnNorms() {
    return columnNorms;
  }

  /**
   * Judges coefficients, at the cost of one product with A and one with Aᵀ.
   *
   * @param duals the solver's estimate of u, which is not read if the loss is differentiable
   */
  public Candidate judge(double lambda, double[] coefficients, double[] duals) {
    double[] predictions = problem.predictions(coefficients, algebra);
    double[] slopes = duals;
    Yardstick yardstick;
    double rowResidual = 0;
    if (problem.loss().derivatives().isPresent()) {
      Problem.RowDerivatives local = problem.derivativesAt(predictions);
      slopes = local.slopes();
      yardstick = yardstick(coefficients, slopes, local.curvatures());
    } else {
      double dualNorm =
          Math.max(
              Vectors.norm(duals, problem.weights()), MIN_DUAL_SHARE * scales.slope() * rootWeight);
      yardstick = new Yardstick(columnNorms, dualNorm, 0, scales.prediction() * rootWeight);
      rowResidual = rowResidual(coefficients, predictions, duals, yardstick);
    }
    double columnResidual =
        yardstick.residual(
            problem.penalty(), lambda, coefficients, problem.gradient(slopes, algebra));
    return new Candidate(
        coefficients,
        slopes,
        problem.objective(lambda, coefficients, predictions),
        Math.max(rowResidual, columnResidual));
  }

  /** The yardstick at a point where a differentiable loss has these derivatives. */
  public Yardstick yardstick(double[] coefficients, double[] slopes, double[] curvatures) {
    double dualNorm = Vectors.norm(slopes, problem.weights());
    double noise =
        scales.slopeNoise(
            terms(coefficients), dualNorm, Vectors.norm(curvatures, problem.weights()));
    return new Yardstick(columnNorms, dualNorm, noise, scales.prediction() * rootWeight);
  }

  /** The typical sum of the sizes of the terms that make up a prediction. */
  private double terms(double[] coefficients) {
    double terms = offsetNorm;
    for (int j = 0; j < coefficients.length; j++) {
      if (coefficients[j] != 0) {
        terms += Math.abs(coefficients[j]) * columnNorms[j];
      }
    }
    return terms / rootWeight;
  }

  /** uᵢ is a slope of g at zᵢ exactly when zᵢ = prox(zᵢ + s·uᵢ, s), whatever the step s. */
  private double rowResidual(
      double[] coefficients, double[] predictions, double[] duals, Yardstick yardstick) {
    double step = yardstick.predictionNorm() / yardstick.dualNorm();
    double[] gaps =
        Vectors.of(
            predictions.length,
            i ->
                predictions[i]
                    - problem
                        .loss()
                        .prox(predictions[i] + step * duals[i], step, problem.labels()[i]));
    double gap = Vectors.norm(gaps, problem.weights()) / rootWeight;
    return Math.max(0, gap - scales.predictionNoise(terms(coefficients))) / scales.prediction();
  }
}
