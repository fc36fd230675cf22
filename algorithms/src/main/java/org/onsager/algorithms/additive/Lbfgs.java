package org.onsager.algorithms.additive;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.Vectors;

/**
 * Limited-memory BFGS, which starts each step from the blocks' Hessians. It remembers the loss's
 * own change of gradient, which stays true when the prior's variances move.
 */
final class Lbfgs {
  private static final int MEMORY = 20;

  private record Change(double[] step, double[] slopes) {}

  private final Posterior posterior;
  private final Deque<Change> changes = new ArrayDeque<>();
  private Posterior.Point point;

  Lbfgs(Posterior posterior) {
    this.posterior = posterior;
    this.point = posterior.at(posterior.gather(term -> term.coefficients));
  }

  Posterior.Point point() {
    return point;
  }

  /**
   * Steps until the decrement gᵀH⁻¹g, which is twice what is left to gain, is within the tolerance,
   * or for so many steps. It takes one step at least, lest the variances be learned from stale
   * coefficients. It gives the terms their coefficients, and returns the decrement.
   */
  double descend(double tolerance, int steps) {
    for (int step = 0; ; step++) {
      double[] gradient = posterior.gradient(point);
      double[] direction = direction(gradient);
      double decrement = Basis.dot(gradient, direction);
      Optional<Posterior.Point> next =
          (decrement <= tolerance && (step > 0 || !(decrement > 0))) || step == steps
              ? Optional.empty()
              : posterior.search(point, Vectors.scaled(-1, direction), decrement);
      if (next.isEmpty()) {
        posterior.keep(point.coefficients());
        return decrement;
      }
      Change change =
          new Change(
              Vectors.plus(next.get().coefficients(), -1, point.coefficients()),
              Vectors.plus(next.get().slopes(), -1, point.slopes()));
      if (Basis.dot(change.step(), change.slopes()) > 0) {
        changes.addFirst(change);
      }
      if (changes.size() > MEMORY) {
        changes.removeLast();
      }
      point = next.get();
    }
  }

  private double[] direction(double[] gradient) {
    List<Change> recent =
        changes.stream()
            .map(
                change ->
                    new Change(
                        change.step(),
                        Vectors.plus(change.slopes(), 1, posterior.shrunk(change.step()))))
            .toList();
    double[] curvatures =
        recent.stream().mapToDouble(change -> Basis.dot(change.step(), change.slopes())).toArray();
    double[] amounts = new double[recent.size()];
    double[] rest = gradient.clone();
    for (int k = 0; k < amounts.length; k++) {
      amounts[k] = Basis.dot(recent.get(k).step(), rest) / curvatures[k];
      Basis.addScaled(-amounts[k], recent.get(k).slopes(), rest);
    }
    double[] direction = posterior.solve(rest);
    for (int k = amounts.length - 1; k >= 0; k--) {
      Basis.addScaled(
          amounts[k] - Basis.dot(recent.get(k).slopes(), direction) / curvatures[k],
          recent.get(k).step(),
          direction);
    }
    return direction;
  }
}
