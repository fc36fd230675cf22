package org.onsager.algorithms.path;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Memory;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;

/**
 * Opens sessions for one penalty, whose fits may be relaxed: γ·(the penalised fit) + (1 − γ)·(the
 * unpenalised refit on its support). Both fits are kept, so every γ after the first costs none.
 */
public final class Relaxation {
  /** The part that stands for all rows, beside the folds' numbers. */
  static final int ALL = -1;

  private final Regularizer penalty;
  private final Map<Place, Ends> known = new ConcurrentHashMap<>();

  private record Place(int part, Optional<Resampling> dealing, double lambda) {}

  private record Ends(Solution penalized, Optional<double[]> refit) {}

  public Relaxation(Regularizer penalty) {
    this.penalty = penalty;
  }

  Regularizer penalty() {
    return penalty;
  }

  /** The fit to all these rows at one λ. */
  public Solution solve(TrainingSet rows, double lambda, OptionalDouble gamma) {
    return open(rows, ALL, Optional.empty(), rows.origin(penalty), gamma).solve(lambda);
  }

  /**
   * The rows are all, or those without one fold of some dealing. Without a γ, nothing is relaxed or
   * kept.
   */
  Solver.Session open(
      TrainingSet rows,
      int part,
      Optional<Resampling> dealing,
      double[] start,
      OptionalDouble gamma) {
    return gamma.isEmpty()
        ? rows.open(penalty, start, Shortcuts.NONE)
        : new Relaxed(rows, part, dealing, start, gamma.getAsDouble());
  }

  private final class Relaxed implements Solver.Session {
    private final TrainingSet rows;
    private final int part;
    private final Optional<Resampling> dealing;
    private final double[] start;
    private final double gamma;
    private Solver.@Nullable Session session;
    private @Nullable Ends previous;

    Relaxed(
        TrainingSet rows, int part, Optional<Resampling> dealing, double[] start, double gamma) {
      this.rows = rows;
      this.part = part;
      this.dealing = dealing;
      this.start = start;
      this.gamma = gamma;
    }

    @Override
    public Solution solve(double lambda) {
      Place place = new Place(part, dealing, lambda);
      Ends ends = known.get(place);
      if (ends == null) {
        Memory.require(
            16.0 * start.length * (known.size() + 1),
            "Keeping the fits of a relaxed path",
            "Use fewer folds or values of lambda.");
        ends = fit(lambda);
        known.put(place, ends);
      }
      previous = ends;
      Solution penalized = ends.penalized();
      Candidate last = penalized.last();
      if (gamma == 1 || !penalized.converged()) {
        return penalized;
      }
      double[] x = last.coefficients();
      return ends.refit()
          .map(
              refit ->
                  Vectors.of(
                      x.length,
                      j -> x[j] == refit[j] ? x[j] : gamma * x[j] + (1 - gamma) * refit[j]))
          .map(blend -> penalized.at(blend, last.duals()))
          .orElseGet(() -> penalized.with(Solution.Status.NO_FINITE_OPTIMUM));
    }

    private Ends fit(double lambda) {
      session = session == null ? rows.open(penalty, start, Shortcuts.NONE) : session;
      Solution solution = session.solve(lambda);
      double[] x = solution.last().coefficients();
      Solution light = solution.at(x, new double[0]);
      if (!solution.converged()) {
        return new Ends(light, Optional.empty());
      }
      // Supports grow along a path, so once a refit has no optimum the later ones have none.
      if (previous != null
          && previous.penalized().converged()
          && (previous.refit().isEmpty()
              || Arrays.equals(
                  Vectors.support(x),
                  Vectors.support(previous.penalized().last().coefficients())))) {
        return new Ends(light, previous.refit());
      }
      return new Ends(light, rows.refit(penalty, x));
    }
  }
}
