package org.onsager.algorithms.solver;

import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Vector approximate message passing: {@link Gvamp} for a quadratic loss, which needs no output
 * side.
 */
public final class Vamp extends BuiltInSolver {
  private static final String NAME = "vamp";

  private final boolean safeguarded;

  /** With the safeguard. */
  public Vamp(LinearAlgebra algebra) {
    this(true, algebra);
  }

  /** Without the safeguard, this is the plain iteration that state evolution describes. */
  public Vamp(boolean safeguarded, LinearAlgebra algebra) {
    super(NAME, algebra, Capability.MATRIX_FREE);
    this.safeguarded = safeguarded;
  }

  @Override
  public Suitability suitability(Problem problem) {
    Suitability general = new Gvamp(algebra).suitability(problem);
    return refusal(problem).orElse(general.accepts() ? Suitability.LAST_RESORT : general);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new VectorMessagePassing(problem, safeguarded, control, spec(), algebra);
  }

  @Override
  public Spec spec() {
    return safeguarded ? Spec.of(NAME) : Spec.of(NAME).with(Gvamp.SAFEGUARD, false);
  }

  /** Registers {@code vamp}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Vector approximate message passing, for a quadratic loss",
          (parameters, context) -> new Vamp(parameters.get(Gvamp.SAFEGUARD), context.algebra()),
          Gvamp.SAFEGUARD);
    }
  }
}
