package org.onsager.core.solver;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Matrix;

/**
 * Something that a {@link Problem} may need and a {@link Solver} may lack. Each new kind of penalty
 * or constraint is a new constant, which no earlier solver lists, so that none can ignore it.
 */
public enum Capability {
  /** A loss whose second derivative varies. */
  NON_QUADRATIC_LOSS,
  /** A loss with a kink. */
  NON_DIFFERENTIABLE_LOSS,
  /** A matrix that is known only by its products. */
  MATRIX_FREE,
  /** Bounds on the coefficients. */
  BOUNDS,
  /** A penalty on blocks of coefficients. */
  BLOCKS;

  /** The refusal of a solver with these capabilities, if the problem needs any other. */
  public static Optional<Suitability> refusal(Set<Capability> offered, Problem problem) {
    return Arrays.stream(values())
        .filter(capability -> !offered.contains(capability) && capability.isNeededBy(problem))
        .findFirst()
        .map(missing -> Suitability.refused(missing.reason(problem)));
  }

  private boolean isNeededBy(Problem problem) {
    Loss loss = problem.loss();
    return switch (this) {
      case NON_QUADRATIC_LOSS -> !loss.curvature().isConstant() || loss.derivatives().isEmpty();
      case NON_DIFFERENTIABLE_LOSS -> loss.derivatives().isEmpty();
      case MATRIX_FREE -> !(problem.design() instanceof Matrix);
      case BOUNDS -> problem.penalty().isBounded();
      case BLOCKS -> !problem.penalty().blocks().isEmpty();
    };
  }

  private String reason(Problem problem) {
    String loss = " loss, and '" + problem.loss().spec() + "' is not";
    return switch (this) {
      case NON_QUADRATIC_LOSS -> "it needs a quadratic" + loss;
      case NON_DIFFERENTIABLE_LOSS -> "it needs a differentiable" + loss;
      case MATRIX_FREE ->
          "it needs the matrix's columns, and this one is known only by its products";
      case BOUNDS -> "it takes no bounds on the coefficients";
      case BLOCKS -> "it takes no penalty on groups of columns";
    };
  }
}
