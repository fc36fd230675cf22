package org.onsager.algorithms.solver;

import java.util.List;
import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.core.Memory;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Generalised vector approximate message passing, for any loss and penalty. It needs few iterations
 * on a rotationally invariant matrix, and its safeguard makes it converge on any other.
 */
public final class Gvamp extends BuiltInSolver {
  private static final String NAME = "gvamp";
  static final Parameter<Boolean> SAFEGUARD =
      Parameter.choice(
              "safeguard",
              "whether to fall back on Douglas-Rachford steps on a stall",
              List.of(true, false))
          .withDefault(true);

  private final boolean safeguarded;

  /** With the safeguard. */
  public Gvamp(LinearAlgebra algebra) {
    this(true, algebra);
  }

  /** Without the safeguard, this is the plain iteration that state evolution describes. */
  public Gvamp(boolean safeguarded, LinearAlgebra algebra) {
    super(
        NAME,
        algebra,
        Capability.NON_QUADRATIC_LOSS,
        Capability.NON_DIFFERENTIABLE_LOSS,
        Capability.MATRIX_FREE);
    this.safeguarded = safeguarded;
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem).orElseGet(() -> byShape(problem));
  }

  private static Suitability byShape(Problem problem) {
    if (VectorMessagePassing.hasBasis(problem)) {
      return Suitability.PREFERRED;
    }
    double size = Math.min(problem.rows(), problem.columns());
    double bytes = 40 * size * size;
    return refusalUnless(Memory.fits(bytes), Memory.shortage(bytes, "its spectral decomposition"))
        .orElse(size <= 2000 ? Suitability.CAPABLE : Suitability.LAST_RESORT);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new VectorMessagePassing(problem, safeguarded, control, spec(), algebra);
  }

  @Override
  public Spec spec() {
    return safeguarded ? Spec.of(NAME) : Spec.of(NAME).with(SAFEGUARD, false);
  }

  /** Registers {@code gvamp}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Generalised vector approximate message passing, for any loss",
          (parameters, context) -> new Gvamp(parameters.get(SAFEGUARD), context.algebra()),
          SAFEGUARD);
    }
  }
}
