package org.onsager.algorithms.solver;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Solver;
import org.onsager.testkit.junit.SolverContract;

final class SolverLawsTest extends SolverContract {
  @Override
  protected List<Solver> examples() {
    Context context = context();
    return context.catalogue().providers(Solver.KIND).stream()
        .flatMap(provider -> provider.examples(context).stream())
        .map(spec -> context.create(Solver.KIND, spec))
        .toList();
  }
}
