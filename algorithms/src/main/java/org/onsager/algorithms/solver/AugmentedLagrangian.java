package org.onsager.algorithms.solver;

import org.onsager.algorithms.multiplier.MethodOfMultipliers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * The proximal method of multipliers with semismooth Newton steps. It takes any loss with any
 * penalty, and is what hinge, absolute and quantile losses need for high accuracy.
 */
public final class AugmentedLagrangian extends BuiltInSolver {
  private static final String NAME = "augmented-lagrangian";

  /** A solver whose products and factorisations run on the given back end. */
  public AugmentedLagrangian(LinearAlgebra algebra) {
    super(
        NAME,
        algebra,
        Capability.NON_QUADRATIC_LOSS,
        Capability.BOUNDS,
        Capability.NON_DIFFERENTIABLE_LOSS);
  }

  @Override
  public Suitability suitability(Problem problem) {
    // It ties with Newton where that is only capable, and then comes first by name.
    return refusal(problem)
        .orElse(
            !MethodOfMultipliers.isKinked(problem)
                    || Suitability.of(new RowSpace(algebra), problem).equals(Suitability.PREFERRED)
                ? Suitability.CAPABLE
                : Suitability.PREFERRED);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new MethodOfMultipliers(problem, control, spec(), algebra);
  }

  /** Registers {@code augmented-lagrangian}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Semismooth Newton with multipliers, for any loss, kinks included",
          (parameters, context) -> new AugmentedLagrangian(context.algebra()));
    }
  }
}
