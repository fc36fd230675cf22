package org.onsager.core.solver;

import org.onsager.core.InvalidInputException;

/**
 * A solver's view of a problem, from its capabilities and shape.
 *
 * @param reason for a refusal, what is missing, as in "it needs a differentiable loss"
 */
public record Suitability(Level level, String reason) {
  /** The best method known for such problems. */
  public static final Suitability PREFERRED = new Suitability(Level.PREFERRED, "");

  /** Reliable, and worth trying if a preferred solver is absent or fails. */
  public static final Suitability CAPABLE = new Suitability(Level.CAPABLE, "");

  /** Applicable, but slow or unsure; chosen automatically only when nothing else applies. */
  public static final Suitability LAST_RESORT = new Suitability(Level.LAST_RESORT, "");

  /** From best to worst. */
  public enum Level {
    /** The method of choice for such a problem. */
    PREFERRED,
    /** Reliable here, but not the fastest. */
    CAPABLE,
    /** Applicable, but slow or unsure. */
    LAST_RESORT,
    /** Not applicable. */
    REFUSED
  }

  /** A refusal that says what is missing, as in "it needs a differentiable loss". */
  public static Suitability refused(String reason) {
    return new Suitability(Level.REFUSED, reason);
  }

  /** Whether the solver will try the problem at all. */
  public boolean accepts() {
    return level != Level.REFUSED;
  }

  /** The solver's view of the problem, which is not asked for if it lacks a {@link Capability}. */
  public static Suitability of(Solver solver, Problem problem) {
    return Capability.refusal(solver.capabilities(), problem)
        .orElseGet(() -> solver.suitability(problem));
  }

  /** Throws an {@link InvalidInputException} that names the solver, if this is a refusal. */
  public void require(Solver solver) {
    if (!accepts()) {
      throw InvalidInputException.of(
          "The solver '%s' cannot take this problem: %s.", solver.spec(), reason);
    }
  }
}
