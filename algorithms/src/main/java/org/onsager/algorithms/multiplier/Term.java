package org.onsager.algorithms.multiplier;

import java.util.Optional;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/**
 * A separable function, or a smooth stand-in for it, as the Newton steps see it.
 *
 * <p>A function h with a kink is replaced by its Moreau envelope with step s around a multiplier μ.
 * With v = x + sμ, that has slope (v − prox(v, s))/s and curvature (1 − prox′(v, s))/s. Setting μ
 * to the slope at the minimum, again and again, removes the stand-in's bias.
 */
interface Term {
  Local at(double[] argument);

  /**
   * A term's derivatives, entry by entry.
   *
   * @param support the points at which the true function has these slopes
   */
  record Local(double[] slopes, double[] curvatures, double[] support) {}

  /** A proximal map on arrays. */
  interface Prox {
    void apply(double[] points, double[] results, double[] slopes);
  }

  static Term envelope(Prox prox, double[] steps, double[] multipliers) {
    double[] shifts = Vectors.product(steps, multipliers);
    return argument -> {
      int size = argument.length;
      double[] points = Vectors.plus(argument, 1, shifts);
      Local local = new Local(new double[size], new double[size], new double[size]);
      prox.apply(points, local.support(), local.curvatures());
      for (int i = 0; i < size; i++) {
        local.slopes()[i] = (points[i] - local.support()[i]) / steps[i];
        local.curvatures()[i] = (1 - local.curvatures()[i]) / steps[i];
      }
      return local;
    };
  }

  /** The loss of each row, without its weight. */
  static Term lossEnvelope(Problem problem, double step, double[] multipliers) {
    double[] steps = Vectors.filled(problem.rows(), step);
    return envelope(
        (points, results, slopes) ->
            problem.loss().prox(points, steps, problem.labels(), results, slopes),
        steps,
        multipliers);
  }

  /** The same for a differentiable loss, as it is. */
  static Term smoothLoss(Problem problem) {
    return predictions -> {
      Problem.RowDerivatives local = problem.derivativesAt(predictions);
      return new Local(local.slopes(), local.curvatures(), predictions);
    };
  }

  /** λcⱼf for each column. */
  static Term penalty(Penalty penalty, double lambda, double[] steps, double[] multipliers) {
    Optional<Regularizer.Derivatives> derivatives = penalty.regularizer().derivatives();
    if (derivatives.isEmpty() || penalty.isBounded()) {
      double[] strengths = Vectors.scaled(lambda, steps);
      return envelope(
          (points, results, slopes) -> penalty.prox(points, strengths, results, slopes),
          steps,
          multipliers);
    }
    Regularizer.Derivatives smooth = derivatives.get();
    return x ->
        new Local(
            Vectors.of(
                x.length,
                j -> penalty.factor(j) == 0 ? 0 : lambda * penalty.factor(j) * smooth.first(x[j])),
            Vectors.of(
                x.length,
                j -> penalty.factor(j) == 0 ? 0 : lambda * penalty.factor(j) * smooth.second(x[j])),
            x);
  }
}
