package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/** What a {@link LambdaPath} knows of single rows, which is nothing if they are distributed. */
interface SingleRows {
  /** Each λ costs the cube of the order of a Hessian. */
  int MAX_ORDER = 4000;

  /** See {@link LambdaPath#counts}. */
  double[] counts();

  /** See {@link LambdaPath#refit}. */
  default Optional<Influence> refit(Fit fit, Influence influence, int[] rows) {
    return Optional.empty();
  }

  /** See {@link LambdaPath#influenceObstacle}. */
  Optional<String> obstacle(List<Fit> fits);

  /** Whether ten folds would cost less than influences at the end of this path. */
  default boolean isDear(List<Fit> fits) {
    return false;
  }

  /** For the first fit, and empty if that did not converge. The others may be asked for next. */
  Optional<Influence> at(List<Fit> fits, boolean quadratic);

  /** Every output's links, for one position per row along the last influence that was asked for. */
  default double[][] byOutput(double[] links) {
    return new double[][] {links};
  }

  /**
   * The left-out links by output, for that influence. No step is trusted past a leverage of 0.9.
   */
  default double[][] leftOut(Influence influence, boolean quadratic) {
    return byOutput(influence.leftOut(quadratic ? 1 - 1e-9 : 0.9));
  }

  Risk score(double[] links);

  Risk score(Influence influence, double[] leftOut);

  /** The number of coefficients in use at the end of a path. */
  static double inUse(List<Fit> fits) {
    return Vectors.support(fits.get(fits.size() - 1).solution().last().coefficients()).length;
  }

  /** Whether a Hessian of this order is far larger than sparse data. */
  static boolean outweighs(double order, long storedEntries) {
    return order > 500 && order * order > 4.0 * storedEntries;
  }

  /** The obstacle, if a Hessian of this order is too large. */
  static Optional<String> tooLarge(double order, long storedEntries, double otherBytes) {

    return order > MAX_ORDER
            || outweighs(order, storedEntries)
            || !Memory.fits(32 * order * order + otherBytes)
        ? Optional.of(
            "it would factor a dense matrix of order " + Numbers.exact(order) + " at each lambda")
        : Optional.empty();
  }
}
