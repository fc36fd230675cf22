package org.onsager.algorithms.refine;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * Any solver's session, with answers that also hold where a small optimality residual is not
 * enough. Under {@link Dominance} or poor {@link Conditioning} an answer gets {@link Refinement} or
 * a {@link ResidualRefit}, or failing that a solve to a smaller residual. Last come {@link
 * ExactZeros}. An ordinary answer passes through.
 */
public final class RefinedSession implements Solver.Session {
  /** The least residual that rounding lets a solver aim at, and one that it always allows. */
  private static final double MIN_AIM = 1e-14;

  private static final double SAFE_AIM = 1e-11;

  /** Small rows may have this many times the error that the tolerance allows the others. */
  private static final double ALLOWANCE = 10;

  /** Where that is out of reach, a dominance times a residual may be this much. */
  private static final double MAX_ERROR = 1e-3;

  /** Beside the loss's curvature, a smooth penalty below this does not mend the conditioning. */
  private static final double FAINT = 1e-8;

  /**
   * For an aim that may be out of reach. A limit also keeps {@code auto} from its slow fallbacks.
   */
  private static final int ITERATION_LIMIT = 3000;

  private final Solver solver;
  private final LinearAlgebra algebra;
  private final Control control;
  private final Problem problem;
  private final Conditioning conditioning;
  private final Scales scales;
  private final Dominance dominance;
  private final ExactZeros zeros;
  private final int[] unpenalized;
  private final Solver.Session session;
  private @Nullable Refinement refinement;

  public RefinedSession(
      Solver solver,
      Control control,
      Problem problem,
      Conditioning conditioning,
      LinearAlgebra algebra) {
    this.solver = solver;
    this.algebra = algebra;
    this.control = control;
    this.problem = problem;
    this.conditioning = conditioning;
    this.session = solver.open(problem, control);
    this.scales = Scales.of(problem.loss(), problem.labels(), problem.offsets());
    this.dominance = new Dominance(problem, scales, algebra);
    this.zeros = new ExactZeros(problem, scales, algebra);
    this.unpenalized = Conditioning.free(problem.penalty(), false);
  }

  @Override
  public Solution solve(double lambda) {
    Solution solution = session.solve(lambda);
    if (!mayGoOn(solution)) {
      return solution;
    }
    Dominance.Factors factors = dominance.at(lambda, solution.last().coefficients());
    if (factors.largest() > 1) {
      Optional<Solution> refined = refined(solution, lambda, factors).filter(Solution::converged);
      solution = refined.isPresent() ? refined.get() : tightened(solution, lambda, factors);
    } else if (Refinement.suits(problem) && conditioning.isWeak(free(lambda))) {
      solution = refined(solution, lambda, factors).orElse(solution);
    }
    return solution.converged()
        ? ended(solution, zeros.of(solution.last(), lambda, aim(factors)), true)
        : solution;
  }

  /** The residual at which small rows are as well solved as the tolerance asks. */
  private double aim(Dominance.Factors factors) {
    return Math.min(
        control.tolerance(),
        Math.max(MIN_AIM, control.tolerance() * ALLOWANCE / factors.largest()));
  }

  private Optional<Solution> refined(Solution solution, double lambda, Dominance.Factors factors) {
    if (!Refinement.suits(problem)) {
      return factors.curvature() > 1
          ? Optional.empty()
          : ResidualRefit.of(
                  solver, control, algebra, problem, lambda, solution.last(), factors.labels())
              .map(last -> ended(solution, last, true));
    }
    refinement = refinement == null ? new Refinement(problem, algebra) : refinement;
    double enough = Math.min(control.tolerance(), Math.max(SAFE_AIM, aim(factors)));
    return refinement
        .of(lambda, solution.last().coefficients(), factors.labels())
        .map(last -> ended(solution, last, last.optimality() <= enough));
  }

  /** Solves on to the aim. A failure's optimality is the error to expect at the small rows. */
  private Solution tightened(Solution first, double lambda, Dominance.Factors factors) {
    if (!first.converged()) {
      return first;
    }
    Solution further =
        solver
            .open(
                problem.startingAt(first.last().coefficients()),
                control
                    .withTolerance(aim(factors))
                    .withMaxIterations(control.maxIterations().orElse(ITERATION_LIMIT)))
            .solve(lambda);
    if (!mayGoOn(further)) {
      return further;
    }
    Solution both =
        new Solution(
            further.converged() || control.maxIterations().isPresent()
                ? further.status()
                : Solution.Status.STALLED,
            further.last(),
            first.iterations() + further.iterations(),
            further.solver());
    Optional<Solution> refined = refined(both, lambda, factors);
    if (refined.isPresent()) {
      return refined.get();
    }
    Candidate last =
        further.last().optimality() <= first.last().optimality() ? further.last() : first.last();
    // Labels within the rounding of the others cannot be told from zeros, and ask for no more.
    double error =
        Math.max(
            factors.curvature() * Math.max(last.optimality(), MIN_AIM),
            further.converged()
                ? 0
                : factors.labels() * last.optimality() * Math.sqrt(problem.rows()));
    return error <= Math.max(MAX_ERROR, control.tolerance() * ALLOWANCE)
        ? ended(both, last, true)
        : ended(
            both, new Candidate(last.coefficients(), last.duals(), last.objective(), error), false);
  }

  /** A limit that the caller set ends the solve. */
  private boolean mayGoOn(Solution solution) {
    return switch (solution.status()) {
      case CONVERGED, STALLED -> true;
      case ITERATION_LIMIT -> control.maxIterations().isEmpty();
      case DIVERGED, NO_FINITE_OPTIMUM, CANCELLED -> false;
    };
  }

  private int[] free(double lambda) {
    Regularizer regularizer = problem.penalty().regularizer();
    boolean faint =
        regularizer.derivatives().isPresent()
            && lambda * regularizer.curvature().upper() <= FAINT * scales.curvature();
    return lambda == 0 || faint ? Conditioning.free(problem.penalty(), true) : unpenalized;
  }

  private static Solution ended(Solution solution, Candidate last, boolean converged) {
    Solution.Status failure = solution.converged() ? Solution.Status.STALLED : solution.status();
    return new Solution(
        converged ? Solution.Status.CONVERGED : failure,
        last,
        solution.iterations(),
        solution.solver());
  }
}
