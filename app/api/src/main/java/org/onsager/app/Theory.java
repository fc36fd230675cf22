package org.onsager.app;

import java.util.Optional;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.TheoryCurve;
import org.onsager.app.sweep.Goal;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;

/** Predicts a student's errors in the limit of large sizes. */
public final class Theory extends Sweep<Theory> {
  private Optional<Goal> goal = Optional.empty();

  Theory(Context context) {
    super(context);
  }

  /** In place of a grid of α, finds the smallest α that reaches the goal, for each λ. */
  public Theory solveFor(Goal goal) {
    this.goal = Optional.of(goal);
    return this;
  }

  @Override
  Theory self() {
    return this;
  }

  @Override
  Curve curve() {
    if (request.solver != null && !request.has(SpectralFilter.KIND) && !request.trace) {
      throw new InvalidInputException(
          "The predicted optimum is the same for every solver. Add 'trace' to follow one step by"
              + " step, or leave out 'solver'.");
    }
    return TheoryCurve.of(request, goal, context);
  }
}
