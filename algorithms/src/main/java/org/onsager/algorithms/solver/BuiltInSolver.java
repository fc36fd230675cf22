package org.onsager.algorithms.solver;

import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** What the built-in solvers share: a back end, and the checks made before any iteration. */
abstract class BuiltInSolver implements Solver {
  final LinearAlgebra algebra;

  BuiltInSolver(LinearAlgebra algebra) {
    this.algebra = algebra;
  }

  /** Starts work on a problem that this solver accepts. */
  abstract Session start(Problem problem, Control control);

  @Override
  public final Session open(Problem problem, Control control) {
    Suitability suitability = suitability(problem);
    if (!suitability.accepts()) {
      throw new InvalidInputException(
          "The solver '" + spec() + "' cannot take this problem: " + suitability.reason() + ".");
    }
    Session session = start(problem, control);
    return lambda -> session.solve(Problem.requireLambda(lambda));
  }

  static Optional<Suitability> needsDerivatives(Problem problem) {
    return refusalUnless(
        problem.loss().derivatives().isPresent(),
        "it needs a differentiable loss, and '" + problem.loss().spec() + "' is not");
  }

  static Optional<Suitability> needsQuadraticLoss(Problem problem) {
    return refusalUnless(
        problem.loss().curvature().isConstant() && problem.loss().derivatives().isPresent(),
        "it needs a quadratic loss, and '" + problem.loss().spec() + "' is not");
  }

  static Optional<Suitability> needsColumns(Problem problem) {
    return refusalUnless(
        problem.design() instanceof Matrix,
        "it needs the matrix's columns, and this one is known only by its products");
  }

  static Optional<Suitability> refusalUnless(boolean met, String reason) {
    return met ? Optional.empty() : Optional.of(Suitability.refused(reason));
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
