package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** Words a solver's refusal, with the solvers of the catalogue that would take the problem. */
final class Refusals {
  private Refusals() {}

  /** Empty if the solver accepts the problem. */
  static Optional<InvalidInputException> explain(Solver solver, Problem problem, Context context) {
    Suitability suitability = Suitability.of(solver, problem);
    if (suitability.accepts()) {
      return Optional.empty();
    }
    List<String> able =
        context.catalogue().providers(Solver.KIND).stream()
            .map(Provider::name)
            .filter(name -> accepts(name, problem, context))
            .toList();
    return Optional.of(
        InvalidInputException.of(
            "The solver '%s' cannot fit the loss '%s' with the penalty '%s': %s. Solvers that can:"
                + " %s.",
            solver.spec(),
            problem.loss().spec(),
            problem.penalty().regularizer().spec(),
            suitability.reason(),
            Names.list(able)));
  }

  private static boolean accepts(String name, Problem problem, Context context) {
    try {
      return Suitability.of(context.create(Solver.KIND, Spec.of(name)), problem).accepts();
    } catch (InvalidInputException e) {
      // A solver with a required parameter cannot be asked.
      return false;
    }
  }
}
