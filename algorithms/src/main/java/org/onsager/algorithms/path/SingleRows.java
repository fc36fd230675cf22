package org.onsager.algorithms.path;

import java.util.List;
import java.util.Optional;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Risk;

/**
 * What a {@link LambdaPath} knows of single rows under one penalty. Its methods of these names say
 * more.
 */
public interface SingleRows {
  /** The fit to all rows at one λ. */
  record Solved(double lambda, Solution solution) {
    /** Those of a fit that converged. */
    public double[] coefficients() {
      return solution.optimum().coefficients();
    }
  }

  double[] counts();

  /** Whether the rows are a sample, which stands for all. */
  default boolean isSample() {
    return false;
  }

  Optional<String> obstacle();

  LambdaPath.Cost cost();

  boolean isQuadratic();

  /** For the first fit, which converged. The others may be asked for next. */
  Influence at(List<Solved> fits);

  default Optional<Influence> refit(Solved fit, Influence influence, int[] rows) {
    return Optional.empty();
  }

  int thinColumns(Solved fit);

  Risk score(double[] links);

  Risk score(Influence influence, double[] leftOut);

  /**
   * The left-out links of every row by output, from this influence of the fit or else from a new
   * one.
   */
  double[][] leftOut(Solved fit, Optional<Influence> known);
}
