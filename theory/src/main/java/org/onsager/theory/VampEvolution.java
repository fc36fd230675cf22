package org.onsager.theory;

import java.util.List;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;

/** Follows the plain VAMP iteration, which is GVAMP with a quadratic loss. */
public final class VampEvolution implements StateEvolution {
  private static final String NAME = "vamp";

  @Override
  public List<Observables> trajectory(
      Setting setting, double alpha, double lambda, int iterations) {
    requireQuadratic(setting.loss(), NAME);
    return new GvampEvolution().trajectory(setting, alpha, lambda, iterations);
  }

  static void requireQuadratic(Loss loss, String solver) {
    if (!loss.curvature().isConstant()) {
      throw InvalidInputException.of(
          "'%s' needs a quadratic loss, and '%s' is not. Use gvamp.", solver, loss.spec());
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code vamp}. */
  public static final class Factory extends SimpleProvider<StateEvolution> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StateEvolution.KIND,
          NAME,
          "State evolution of VAMP, for a quadratic loss on any spectrum",
          VampEvolution::new);
    }
  }
}
