package org.onsager.algorithms.solver;

import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * x ← prox(y − ∇L(y)/ℓ), where y is x itself or, with momentum, x carried on along its last step.
 * The bound ℓ is found by backtracking, and each column's step is divided by its squared norm, so
 * that units do not matter. Momentum restarts whenever it points uphill.
 */
final class ProximalGradient implements Solver.Session {
  private static final int ITERATION_LIMIT = 20_000;

  private final Problem problem;
  private final boolean accelerated;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private final Optimality optimality;
  private final double[] squares;
  private Point current;
  private double bound;

  private record Point(
      double[] coefficients, double[] predictions, double[] slopes, double[] curvatures) {}

  /** The problem's loss is differentiable. */
  ProximalGradient(
      Problem problem, boolean accelerated, Control control, Spec name, LinearAlgebra algebra) {
    this.problem = problem;
    this.accelerated = accelerated;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.optimality = new Optimality(problem, algebra);
    this.squares = Vectors.product(optimality.columnNorms(), optimality.columnNorms());
    this.bound = optimality.scales().curvature();
    this.current = point(problem.start(), problem.predictions(problem.start(), algebra));
  }

  @Override
  public Solution solve(double lambda) {
    Point previous = current;
    int sinceRestart = 0;
    for (int iteration = 0; ; iteration++) {
      double[] x = current.coefficients();
      double[] gradient = problem.gradient(current.slopes(), algebra);
      double residual =
          optimality
              .yardstick(x, current.slopes(), current.curvatures())
              .residual(problem.penalty(), lambda, x, gradient);
      Optional<Solution.Status> verdict = control.verdict(iteration, x, residual, ITERATION_LIMIT);
      if (verdict.isPresent() || bound == Double.POSITIVE_INFINITY) {
        Candidate last =
            new Candidate(
                x, current.slopes(), problem.objective(lambda, x, current.predictions()), residual);
        return new Solution(verdict.orElse(Solution.Status.STALLED), last, iteration, name);
      }
      Point from = current;
      if (accelerated && sinceRestart > 0) {
        double momentum = sinceRestart / (sinceRestart + 3.0);
        from =
            point(
                beyond(x, previous.coefficients(), momentum),
                beyond(current.predictions(), previous.predictions(), momentum));
        gradient = problem.gradient(from.slopes(), algebra);
      }
      previous = current;
      current = descend(from, gradient, lambda);
      double[] pull =
          Vectors.product(squares, Vectors.plus(current.coefficients(), -1, from.coefficients()));
      sinceRestart =
          algebra.dot(pull, Vectors.plus(current.coefficients(), -1, x)) < 0 ? 0 : sinceRestart + 1;
    }
  }

  /** The bound is tested on slopes, which keep their digits when differences of values do not. */
  private Point descend(Point from, double[] gradient, double lambda) {
    for (bound *= 0.95; bound < Double.POSITIVE_INFINITY; bound *= 2) {
      double[] x =
          Vectors.of(
              squares.length,
              j -> {
                double step = 1 / (bound * squares[j]);
                return problem
                    .penalty()
                    .prox(j, from.coefficients()[j] - step * gradient[j], step * lambda);
              });
      Point next = point(x, problem.predictions(x, algebra));
      double[] shift =
          Vectors.product(
              problem.weights(), Vectors.plus(next.predictions(), -1, from.predictions()));
      double length = Vectors.norm(Vectors.plus(x, -1, from.coefficients()), squares);
      if (length == 0
          || algebra.dot(shift, Vectors.plus(next.slopes(), -1, from.slopes()))
              <= bound * length * length) {
        return next;
      }
    }
    return current;
  }

  private static double[] beyond(double[] now, double[] before, double momentum) {
    return Vectors.of(now.length, i -> now[i] + momentum * (now[i] - before[i]));
  }

  private Point point(double[] coefficients, double[] predictions) {
    Problem.RowDerivatives local = problem.derivativesAt(predictions);
    return new Point(coefficients, predictions, local.slopes(), local.curvatures());
  }
}
