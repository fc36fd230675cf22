package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solution;

/** The result of fitting at one λ. */
public final class Fit {
  private final double lambda;
  private final Supplier<Solution> solution;
  private final Standardization standardization;
  private final Optional<TargetBalance> balance;
  private final OptionalDouble gamma;

  /** A fit to all rows of a design. The supplier gives the same solution each time. */
  Fit(double lambda, Supplier<Solution> solution, Design design, OptionalDouble gamma) {
    this.gamma = gamma;
    this.lambda = lambda;
    this.solution = solution;
    this.standardization = design.standardization();
    this.balance = design.estimator.balance();
  }

  /** The strength of the penalty that it was solved for. */
  public double lambda() {
    return lambda;
  }

  /**
   * The solver's account, on the standardised scale: status, objective, optimality and iterations.
   */
  public Solution solution() {
    return solution.get();
  }

  /**
   * The fitted model, or that of the first of several outputs.
   *
   * @throws NoAnswerException if the solver did not converge
   */
  public LinearModel model() {
    return models().get(0);
  }

  /**
   * A model for each output of a joint loss, or else the only one.
   *
   * @throws NoAnswerException if the solver did not converge
   */
  public List<LinearModel> models() {
    return standardization.byOutput(solution().optimum().coefficients()).stream()
        .map(output -> standardization.restore(output, LinearModel::new))
        .toList();
  }

  /**
   * For a relaxed fit, the share of the penalised coefficients. Its objective and optimality are
   * then those of the penalised fit.
   */
  public OptionalDouble gamma() {
    return gamma;
  }

  /**
   * Each target's own λ, if the estimator was {@linkplain Estimator#balanced balanced} and the
   * fit's penalty, which this is, takes the targets one by one.
   */
  public Optional<double[]> targetLambdas(Spec penalty) {
    return balance
        .map(found -> found.factors().get(penalty))
        .map(factors -> Vectors.scaled(lambda, factors));
  }

  /**
   * What each target was multiplied by before the penalty applied, if the estimator was {@linkplain
   * Estimator#balanced balanced} for a penalty on blocks.
   */
  public Optional<double[]> targetScales() {
    return balance.filter(TargetBalance::scaled).map(found -> found.gains().clone());
  }

  /**
   * The root mean square over the outputs of each column's standardised coefficient, times the
   * output's gain.
   */
  double[] standardizedSizes() {
    double[] gains = balance.map(TargetBalance::gains).orElse(new double[0]);
    List<double[]> outputs = standardization.byOutput(solution().optimum().coefficients());
    return standardization.spread(
        Vectors.of(
            standardization.size(),
            j ->
                Vectors.norm(
                        Vectors.of(
                            outputs.size(),
                            k -> (k < gains.length ? gains[k] : 1) * outputs.get(k)[j]))
                    / Math.sqrt(outputs.size())));
  }

  /** The columns that were left out, with coefficient 0, because they do not vary. */
  public List<Integer> constantColumns() {
    return standardization.constantColumns();
  }
}
