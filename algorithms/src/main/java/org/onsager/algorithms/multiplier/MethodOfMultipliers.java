package org.onsager.algorithms.multiplier;

import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * The rounds of the proximal method of multipliers. Each minimises a {@link Lagrangian}, takes its
 * slopes as the next multipliers, and stiffens the envelopes. Soft envelopes find the right kinks
 * in few steps; stiff ones then converge in few rounds. Each solve starts where the last one ended.
 */
public final class MethodOfMultipliers implements Solver.Session {
  private static final int ITERATION_LIMIT = 3000;
  private static final int MOST_STEPS_PER_ROUND = 50;
  private static final int IDLE_LIMIT = 30;
  private static final double STIFFENING = 4;

  private final Problem problem;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private final Optimality optimality;
  private final double rootWeight;
  private double[] coefficients;
  private double[] duals;
  private double[] penaltySlopes;
  private boolean warm;

  public MethodOfMultipliers(Problem problem, Control control, Spec name, LinearAlgebra algebra) {
    this.problem = problem;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.optimality = new Optimality(problem, algebra);
    this.rootWeight = Math.sqrt(Vectors.sum(problem.weights()));
    this.coefficients = problem.start();
    this.duals = new double[problem.rows()];
    this.penaltySlopes = new double[problem.columns()];
  }

  @Override
  public Solution solve(double lambda) {
    Scales scales = optimality.scales();
    // A slope is a difference of predictions times the stiffness, which magnifies their rounding.
    double stiffest =
        Math.max(
            10, 1e13 * control.tolerance() / (1 + Math.abs(scales.centre()) / scales.prediction()));
    double stiffness = warm ? 10 : 1;
    double target = 1e-2;
    double best = Double.POSITIVE_INFINITY;
    int idle = 0;
    int iterations = 0;
    while (true) {
      Lagrangian lagrangian = lagrangian(lambda, Math.min(stiffness, Math.min(stiffest, 1e5)));
      int steps = minimize(lagrangian, target);
      iterations += Math.max(1, steps);
      Lagrangian.State state = lagrangian.state();
      coefficients = state.coefficients();
      duals = state.loss().slopes();
      penaltySlopes = state.penalty().slopes();
      warm = true;
      Candidate candidate = optimality.judge(lambda, state.penalty().support(), duals);
      double residual = candidate.optimality();
      idle = residual < 0.95 * best ? 0 : idle + 1;
      best = Math.min(best, residual);
      Optional<Solution.Status> verdict =
          control.verdict(iterations, candidate.coefficients(), residual, ITERATION_LIMIT);
      if (verdict.isPresent() || idle > IDLE_LIMIT + 200) {
        return new Solution(verdict.orElse(Solution.Status.STALLED), candidate, iterations, name);
      }
      target = Math.max(control.tolerance() / 10, Math.min(target / 3, residual / 30));
      stiffness *= steps < MOST_STEPS_PER_ROUND / 2 ? STIFFENING : 1;
    }
  }

  private Lagrangian lagrangian(double lambda, double stiffness) {
    double curvature = dualNorm(duals) / (rootWeight * optimality.scales().prediction());
    double step = 1 / (stiffness * curvature);
    double[] squares = Vectors.product(optimality.columnNorms(), optimality.columnNorms());
    return new Lagrangian(
        problem,
        Term.loss(problem, step, duals),
        Term.penalty(
            problem.penalty(),
            lambda,
            Vectors.of(squares.length, j -> step / squares[j]),
            penaltySlopes),
        Vectors.scaled(curvature * Math.max(1e-2 / stiffness, 1e-7), squares),
        coefficients,
        algebra);
  }

  /** The size of the duals, which sets the unit of force: with a weak penalty they are small. */
  private double dualNorm(double[] slopes) {
    double typical = optimality.scales().slope() * rootWeight;
    return warm ? Math.max(Vectors.norm(slopes, problem.weights()), 1e-4 * typical) : typical;
  }

  private int minimize(Lagrangian lagrangian, double target) {
    double[] norms = optimality.columnNorms();
    for (int steps = 0; ; steps++) {
      double[] gradient = lagrangian.gradient();
      double size = Vectors.largest(Vectors.of(norms.length, j -> gradient[j] / norms[j]));
      boolean done = steps > 0 && size <= target * dualNorm(lagrangian.state().loss().slopes());
      if (done || steps == MOST_STEPS_PER_ROUND || !lagrangian.step(gradient)) {
        return steps;
      }
    }
  }
}
