package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.Vectors;

/**
 * The Hessian of a joint loss on the coefficients that no penalty or bound holds, and what follows
 * from it.
 */
public final class FreeCoefficients {
  /**
   * A coefficient with less than this share of its curvature left by the others is not determined.
   */
  private static final double MIN_PIVOT = 1e-12;

  /**
   * Towards an optimum at infinity, every Newton step moves some link by 1 or more against the
   * others.
   */
  private static final double ESCAPING_STEP = 0.5;

  private final JointObjective objective;
  private final JointObjective.JointPoint point;
  private final int[] free;
  private final double[][] hessian;

  /** At a point where a solver has ended. */
  public FreeCoefficients(JointObjective objective, double[] coefficients, int[] free) {
    this.objective = objective;
    this.point = objective.at(coefficients);
    this.free = free;
    this.hessian = point.hessian().block(free);
  }

  /**
   * Whether the loss still falls as they grow, as on separable data, though its gradient has faded.
   */
  public boolean escape() {
    double[][] raised = Vectors.each(hessian, double[]::clone);
    for (int k = 0; k < raised.length; k++) {
      raised[k][k] *= 1 + MIN_PIVOT;
    }
    return Cholesky.ofSemidefinite(raised, objective.algebra)
        .map(factor -> shifts(factor.solve(Vectors.select(point.gradient(), free))))
        .map(
            shifts ->
                DoubleStream.concat(
                        DoubleStream.of(0), Arrays.stream(shifts).flatMapToDouble(Arrays::stream))
                    .summaryStatistics())
        .map(moves -> !(moves.getMax() - moves.getMin() < ESCAPING_STEP))
        .orElse(true);
  }

  private double[][] shifts(double[] step) {
    int width = objective.matrix.columns();
    double[] whole = Vectors.spread(step, free, objective.outputs * width);
    return Vectors.table(
        objective.outputs,
        k ->
            objective.matrix.times(
                Arrays.copyOfRange(whole, k * width, (k + 1) * width), objective.algebra));
  }

  /**
   * The standard error of any linear function of one output's coefficients, at an unpenalised
   * optimum. Empty if the rows do not determine them.
   */
  public Optional<ToDoubleBiFunction<Integer, double[]>> standardErrors(boolean sandwich) {
    double[] observations = objective.rows.counts();
    double count = Vectors.sum(observations);
    // One output's equation has this many coefficients; the last is never a reference class.
    long fitted =
        Arrays.stream(free)
            .filter(c -> c / objective.matrix.columns() == objective.outputs - 1)
            .count();
    // The sandwich of survival times is Lin and Wei's, which has no factor for the coefficients.
    boolean plain =
        sandwich
            ? objective.loss.response() == Responses.Kind.SURVIVAL
            : objective.loss.isLikelihood();
    double freedom = plain ? count : count - (double) fitted;
    RowScores scores = new RowScores(objective.loss, objective.rows, point.links);
    double[] weights = objective.rows.weights();
    double[][] slopes = point.local.slopes();
    int width = objective.matrix.columns();
    return Cholesky.of(hessian, objective.algebra)
        .filter(
            factor ->
                freedom > 0
                    && IntStream.range(0, free.length)
                        .allMatch(k -> factor.pivot(k) > MIN_PIVOT * hessian[k][k]))
        .map(
            factor ->
                (output, function) -> {
                  double[] contrast =
                      Vectors.of(
                          free.length,
                          k -> free[k] / width == output ? function[free[k] % width] : 0);
                  if (!sandwich) {
                    double noise =
                        objective.loss.isLikelihood()
                            ? 1
                            : Vectors.norm(slopes[output], weights)
                                / Math.sqrt(objective.curvature().lower());
                    return noise * Vectors.norm(factor.solveLower(contrast)) / Math.sqrt(freedom);
                  }
                  return Vectors.norm(
                          scores.along(shifts(factor.solve(contrast))),
                          Vectors.of(
                              weights.length, i -> weights[i] * weights[i] / observations[i]))
                      * Math.sqrt(count / freedom);
                });
  }
}
