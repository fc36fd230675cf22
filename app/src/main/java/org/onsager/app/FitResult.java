package org.onsager.app;

import java.util.List;
import org.onsager.core.solver.Solution;

/**
 * A fit that reached its optimum.
 *
 * @param solution the solver's account, on the standardised scale
 * @param notices what was assumed or done to the data, as sentences for the user
 */
public record FitResult(Model model, Solution solution, List<String> notices) {
  public FitResult {
    notices = List.copyOf(notices);
  }

  public double lambda() {
    return model.provenance().settings().lambda();
  }

  /** The minimum of mean loss plus penalty, on the standardised scale. */
  public double objective() {
    return solution.optimum().objective();
  }

  /** The relative KKT residual that was reached. */
  public double optimality() {
    return solution.optimum().optimality();
  }
}
