package org.onsager.algorithms.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Asks every solver how well it suits the problem and runs the best. If that one fails to converge,
 * the next capable one gets its turn. The solution names the solver that did the work.
 */
public final class Auto extends BuiltInSolver {
  private static final String NAME = "auto";

  private final List<Solver> candidates;

  /** Chooses among the built-in solvers. */
  public Auto(LinearAlgebra algebra) {
    this(
        List.of(
            new AugmentedLagrangian(algebra),
            new Fista(algebra),
            new Gvamp(algebra),
            new Newton(algebra),
            new RowSpace(algebra)),
        algebra);
  }

  private Auto(List<Solver> candidates, LinearAlgebra algebra) {
    super(NAME, algebra, Capability.values());
    this.candidates = candidates;
  }

  @Override
  public Suitability suitability(Problem problem) {
    return ranked(problem).stream()
        .findFirst()
        .map(solver -> Suitability.of(solver, problem))
        .orElse(
            Suitability.refused(
                problem.penalty().blocks().isEmpty()
                    ? "no solver accepts it"
                    : "a penalty on groups of columns needs a differentiable loss, such as huber or"
                        + " squared-hinge"));
  }

  private List<Solver> ranked(Problem problem) {
    return candidates.stream()
        .filter(solver -> Suitability.of(solver, problem).accepts())
        .sorted(Comparator.comparing(solver -> Suitability.of(solver, problem).level()))
        .toList();
  }

  @Override
  Session start(Problem problem, Control control) {
    List<Solver> ranked = ranked(problem);
    // A limit that the caller set is a budget for the whole solve, so it rules out second attempts.
    List<Solver> attempts =
        ranked.stream()
            .filter(
                solver ->
                    solver.equals(ranked.get(0))
                        || (control.maxIterations().isEmpty()
                            && Suitability.of(solver, problem).level()
                                != Suitability.Level.LAST_RESORT))
            .toList();
    Map<Solver, Session> sessions = new HashMap<>();
    return lambda -> {
      List<Solution> failures = new ArrayList<>();
      for (Solver solver : attempts) {
        Solution solution =
            sessions.computeIfAbsent(solver, unused -> solver.open(problem, control)).solve(lambda);
        if (solution.converged() || solution.status() == Solution.Status.CANCELLED) {
          return solution;
        }
        // Its last iterate is no place to start the next solve from.
        sessions.remove(solver);
        failures.add(solution);
      }
      return Collections.min(
          failures, Comparator.comparingDouble(failure -> failure.last().optimality()));
    };
  }

  /**
   * Registers {@code auto}, which chooses among all solvers in the catalogue that need no argument.
   */
  public static final class Factory extends Provider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(Solver.KIND, NAME, "Chooses a solver by the problem's capabilities and shape");
    }

    @Override
    public Solver create(Parameters parameters, Context context) {
      return new Auto(
          context.catalogue().providers(Solver.KIND).stream()
              .filter(provider -> !provider.equals(this))
              .filter(
                  provider ->
                      provider.parameters().stream()
                          .allMatch(parameter -> parameter.defaultValue().isPresent()))
              .map(provider -> context.create(Solver.KIND, provider.name()))
              .toList(),
          context.algebra());
    }
  }
}
