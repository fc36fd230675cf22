package org.onsager.algorithms.path;

import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** The fits to all rows, each solved once, when it or a later one is first asked for. */
final class FullPath {
  private final BiFunction<TrainingSet, double[], Solver.Session> opener;
  private final List<Double> grid;
  private final double[] top;
  private final Runnable progress;
  private final NavigableMap<Integer, Solution> solutions = new TreeMap<>();
  private @Nullable Solving solving;
  private int stride = 1;

  /** A session, the rows that it holds, and the index that it solved last. */
  private record Solving(TrainingSet rows, Solver.Session session, int index) {}

  /** The grid may grow. */
  FullPath(
      List<Double> grid,
      BiFunction<TrainingSet, double[], Solver.Session> opener,
      double[] top,
      Runnable progress) {
    this.grid = grid;
    this.opener = opener;
    this.top = top;
    this.progress = progress;
  }

  synchronized @Nullable Solution known(int index) {
    return solutions.get(index);
  }

  /** From now on, the way to a fit leads through every so many of those before it. */
  synchronized void setStride(int stride) {
    this.stride = stride;
  }

  synchronized Solution solution(TrainingSet rows, int index) {
    while (!solutions.containsKey(index)) {
      Integer previous = solutions.lowerKey(index);
      solve(rows, previous == null ? 0 : previous + Math.min(stride, index - previous));
    }
    return Objects.requireNonNull(solutions.get(index));
  }

  /**
   * Starts from the nearest optimum at a larger λ. The solver goes on instead, with all that it has
   * factored, if its own is at most twice as far, as when the gaps of a path are filled.
   */
  private void solve(TrainingSet rows, int index) {
    Cancellation.check();
    Integer previous = solutions.lowerKey(index);
    Solver.Session session =
        solving != null
                && solving.rows().equals(rows)
                && previous != null
                && solving.index() <= previous
                && index - solving.index() <= 2 * (index - previous)
            ? solving.session()
            : opener.apply(rows, startBefore(index));
    Solution solution = session.solve(grid.get(index));
    solving = new Solving(rows, session, index);

    // A slope per row for every λ could outweigh the data.
    solutions.put(index, solution.at(solution.last().coefficients(), new double[0]));
    progress.run();
  }

  /** Gives the solver away, with what it has factored, if it holds these rows. */
  synchronized Optional<Solver.Session> release(TrainingSet rows) {
    Optional<Solver.Session> session =
        Optional.ofNullable(solving).filter(last -> last.rows().equals(rows)).map(Solving::session);
    close();
    return session;
  }

  /** Lets go of the solver, and of what it has factored. */
  synchronized void close() {
    solving = null;
  }

  /** The last optimum that is known before an index. */
  synchronized double[] startBefore(int index) {
    return solutions.headMap(index, false).descendingMap().values().stream()
        .filter(Solution::converged)
        .findFirst()
        .map(solution -> solution.last().coefficients())
        .orElse(top);
  }
}
