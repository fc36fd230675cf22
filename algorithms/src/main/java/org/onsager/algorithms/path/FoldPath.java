package org.onsager.algorithms.path;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** The fits without one fold, along a grid that may grow. */
final class FoldPath {

  /** The last optimum, to go on from. */
  private Optional<double[]> start;

  /** The last fit and its λ, which is NaN before the first. */
  private Point last = new Point(new double[0], false);

  private double lastLambda = Double.NaN;

  record Point(double[] coefficients, boolean converged) {}

  FoldPath(Optional<double[]> start) {
    this.start = start;
  }

  /**
   * Gives the fit at each further λ, with its index among them.
   *
   * @param stride every so many are solved, and those between lie on the line that joins them
   */
  void follow(
      List<Double> lambdas, int stride, Solver.Session session, ObjIntConsumer<Point> taker) {

    for (int next = 0; next < lambdas.size(); ) {
      Cancellation.check();
      int end = last.converged() ? Math.min(lambdas.size(), next + stride) - 1 : next;
      Solution solution = session.solve(lambdas.get(end));
      Point reached = new Point(solution.last().coefficients(), solution.converged());
      for (; next < end; next++) {
        double share = (lambdas.get(next) - lastLambda) / (lambdas.get(end) - lastLambda);
        double[] move = Vectors.plus(reached.coefficients(), -1, last.coefficients());
        taker.accept(
            new Point(Vectors.plus(last.coefficients(), share, move), reached.converged()), next);
      }
      taker.accept(reached, next++);
      last = reached;
      lastLambda = lambdas.get(end);
      start = reached.converged() ? Optional.of(reached.coefficients()) : start;
    }
  }

  Optional<double[]> start() {
    return start;
  }
}
