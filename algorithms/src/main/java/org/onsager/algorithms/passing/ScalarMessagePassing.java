package org.onsager.algorithms.passing;

import java.util.Optional;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Yardstick;

/**
 * AMP, from x = 0, r = 0, b = 0 and V = 1:
 *
 * <pre>
 * r ← y − Ax + b·r     x ← prox_λf(x + Aᵀr/α, (1 + V)/α)     b ← mean slope/α     V ← (1 + V)·b
 * </pre>
 *
 * <p>In the update of x, α stands for a column's squared norm. Each column's own is used, weighted
 * and times the loss's curvature, so that the iteration is the same in any units. Only Aᵀr is kept,
 * which yields the true gradient, and so the optimality residual, at no extra product.
 */
public final class ScalarMessagePassing implements Solver.Session {
  private static final int ITERATION_LIMIT = 3000;

  /** Residuals that have grown by this factor are not coming back. */
  private static final double BLOW_UP = 1e15;

  private final Problem problem;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private final Optimality optimality;
  private final double[] curvatures;
  private final double[] units;

  /** For a quadratic loss. */
  public ScalarMessagePassing(Problem problem, Control control, Spec name, LinearAlgebra algebra) {
    this.problem = problem;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.optimality = new Optimality(problem, algebra);
    double curvature = problem.loss().curvature().lower();
    double[] norms = optimality.columnNorms();
    this.curvatures = Vectors.filled(problem.rows(), curvature);
    this.units = Vectors.scaled(curvature, Vectors.product(norms, norms));
  }

  @Override
  public Solution solve(double lambda) {
    double[] x = problem.penalty().origin();
    double[] field = new double[x.length];
    double[] slopes = new double[x.length];
    double reaction = 0;
    double variance = 1;
    double ceiling = Double.POSITIVE_INFINITY;
    for (int iteration = 0; ; iteration++) {
      double[] predictions = problem.predictions(x, algebra);
      double[] duals = duals(predictions);
      double[] gradient = problem.gradient(duals, algebra);
      Yardstick yardstick = optimality.yardstick(x, duals, curvatures);
      ceiling = iteration == 0 ? BLOW_UP * yardstick.dualNorm() : ceiling;
      double residual =
          yardstick.dualNorm() <= ceiling
              ? yardstick.residual(problem.penalty(), lambda, x, gradient)
              : Double.POSITIVE_INFINITY;
      Optional<Solution.Status> verdict = control.verdict(iteration, x, residual, ITERATION_LIMIT);
      if (verdict.isPresent()) {
        Candidate last =
            new Candidate(x, duals, problem.objective(lambda, x, predictions), residual);
        return new Solution(verdict.get(), last, iteration, name);
      }
      double[] points = new double[x.length];
      double[] steps = new double[x.length];
      for (int j = 0; j < x.length; j++) {
        field[j] = reaction * field[j] - gradient[j];
        points[j] = x[j] + field[j] / units[j];
        steps[j] = lambda * (1 + variance) / units[j];
      }
      problem.penalty().prox(points, steps, x, slopes);
      reaction = Vectors.sum(slopes) / problem.rows();
      variance = (1 + variance) * reaction;
    }
  }

  private double[] duals(double[] predictions) {
    Loss.Derivatives derivatives = problem.loss().derivatives().orElseThrow();
    return Vectors.of(problem.rows(), i -> derivatives.first(predictions[i], problem.labels()[i]));
  }
}
