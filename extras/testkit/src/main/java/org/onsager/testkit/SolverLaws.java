package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** The laws of a solver. It may refuse a problem or fail on it, but must then say so. */
record SolverLaws(Solver solver, Context context) {
  private static final Control CONTROL =
      Control.DEFAULT.withTolerance(1e-6).withMaxIterations(2000);

  /** A solver may measure optimality by another route, such as a Gram matrix. */
  private static final double MARGIN = 10;

  List<Law> all() {
    return List.of(
        onAccepted("convergence is true", this::convergenceIsTrue),
        Law.forAll("solves something", 1, Exercise::drawAll, this::solvesSomething),
        onEach("refusal", this::refusesAsDeclared),
        onAccepted("iteration limit", this::keepsToLimit),
        onAccepted("cancellation", this::canBeCancelled),
        onAccepted("problem unchanged", this::leavesProblemAlone),
        onAccepted("repeatable", exercise -> expectSameSteps(solver, exercise)),
        onAccepted(
            "specification",
            exercise -> expectSameSteps(Expect.rebuilt(Solver.KIND, solver, context), exercise)));
  }

  private static Law onEach(String name, Consumer<Exercise> property) {
    return Law.forEach(name, Exercise::drawAll, property);
  }

  private Law onAccepted(String name, Consumer<Exercise> property) {
    return onEach(
        name,
        exercise -> {
          if (accepts(exercise)) {
            property.accept(exercise);
          }
        });
  }

  private boolean accepts(Exercise exercise) {
    return Suitability.of(solver, exercise.problem()).accepts();
  }

  /** One session goes down in λ and up again, and is judged only at the end, as a path is. */
  private void convergenceIsTrue(Exercise exercise) {
    Solver.Session session = solver.open(exercise.problem(), CONTROL);
    double[] lambdas = Vectors.scaled(exercise.lambda(), new double[] {1, 0.5, 2});
    List<Solution> path = Arrays.stream(lambdas).mapToObj(session::solve).toList();
    Optimality optimality = new Optimality(exercise.problem(), context.algebra());
    for (int k = 0; k < lambdas.length; k++) {
      if (path.get(k).converged()) {
        Candidate claimed = path.get(k).last();
        Candidate judged = optimality.judge(lambdas[k], claimed.coefficients(), claimed.duals());
        Expect.that(
            claimed.optimality() <= CONTROL.tolerance()
                && judged.optimality() <= MARGIN * CONTROL.tolerance(),
            "at lambda {} it claims convergence to {} with optimality {}, and the true optimality"
                + " is {}",
            lambdas[k],
            CONTROL.tolerance(),
            claimed.optimality(),
            judged.optimality());
        Expect.that(
            Math.abs(claimed.objective() - judged.objective())
                <= 1e-8 * (1 + Math.abs(judged.objective())),
            "it reports the objective {}, but its coefficients give {}",
            claimed.objective(),
            judged.objective());
      }
    }
  }

  /** Without this, a solver that always gives up would obey every law. */
  private void solvesSomething(List<Exercise> exercises) {
    List<Exercise> accepted = exercises.stream().filter(this::accepts).toList();
    Expect.that(!accepted.isEmpty(), "it refuses every one, so the laws can check nothing");
    Expect.that(
        accepted.stream()
            .anyMatch(
                exercise ->
                    solver
                        .solve(
                            exercise.problem(),
                            exercise.lambda(),
                            Control.DEFAULT.withTolerance(CONTROL.tolerance()))
                        .converged()),
        "it converges on none of those that it accepts");
  }

  private void refusesAsDeclared(Exercise exercise) {
    if (Capability.refusal(solver.capabilities(), exercise.problem()).isPresent()) {
      // It is never handed such a problem.
      return;
    }
    Suitability suitability = solver.suitability(exercise.problem());
    boolean opens = true;
    try {
      solver.open(exercise.problem(), CONTROL);
    } catch (InvalidInputException e) {
      opens = false;
    }
    Expect.that(
        opens == suitability.accepts(),
        "its suitability is {}, but open {}",
        suitability.level(),
        opens ? "does not throw" : "throws");
    Expect.that(opens || !suitability.reason().isBlank(), "it gives no reason for refusing");
  }

  private void keepsToLimit(Exercise exercise) {
    Solution solution =
        solver.solve(exercise.problem(), exercise.lambda(), CONTROL.withMaxIterations(2));
    Expect.that(
        solution.iterations() <= 2,
        "it takes {} iterations under a limit of 2",
        solution.iterations());
  }

  private void canBeCancelled(Exercise exercise) {
    List<Integer> heard = new ArrayList<>();
    Solution solution =
        solver.solve(
            exercise.problem(),
            exercise.lambda(),
            CONTROL.withListener(
                (iteration, coefficients, residual) -> {
                  heard.add(iteration);
                  return false;
                }));
    Expect.that(
        solution.iterations() <= (heard.isEmpty() ? 1 : heard.get(0)),
        "it goes on to iteration {} under a listener that says stop",
        solution.iterations());
  }

  private void leavesProblemAlone(Exercise exercise) {
    Problem problem = exercise.problem();
    solver.solve(problem, exercise.lambda(), CONTROL.withMaxIterations(5));
    Expect.that(
        Arrays.deepEquals(arrays(problem), arrays(exercise.problem())),
        "it writes to an array of the problem");
  }

  private static double[][] arrays(Problem problem) {
    return new double[][] {
      problem.labels(),
      problem.weights(),
      problem.offsets(),
      problem.start(),
      problem.design().times(Vectors.filled(problem.columns(), 1), LinearAlgebra.portable())
    };
  }

  private void expectSameSteps(Solver other, Exercise exercise) {
    Control control = CONTROL.withMaxIterations(5).withSeed(exercise.seed());
    Expect.same(
        "the iterate of a second run",
        other.solve(exercise.problem(), exercise.lambda(), control).last().coefficients(),
        solver.solve(exercise.problem(), exercise.lambda(), control).last().coefficients());
  }
}
