package org.onsager.core.numerics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.onsager.core.concurrent.Cancellation;

/**
 * Builds one set of nodes on which several expectations are accurate at once. Panels end at the
 * given cuts, so that no rule spans a kink, and are halved until every watched quantity is
 * resolved.
 */
public final class AdaptiveRule {
  private static final double TOLERANCE = 1e-7;

  /** Rounding noise in an integrand must not be chased for ever. */
  private static final int MAX_HALVINGS_PER_INTEGRAL = 400;

  private AdaptiveRule() {}

  /** A point of a rule, with whatever the caller evaluated there. */
  public interface Node {
    /** The point's share of the probability. */
    double weight();

    /** The quantities whose expectations must be accurate; none is negative. */
    double watched(int index);
  }

  /** One of the one-dimensional integrals whose sum is wanted. */
  public interface Integral<N extends Node> {
    /** The ends of the range and the cuts between them, ascending. */
    double[] cuts();

    /** The node at a position, its weight being the density there times the given length. */
    N node(double position, double length);
  }

  private record Panel<N extends Node>(
      Integral<N> integral, double from, double to, List<N> nodes) {
    static <N extends Node> Panel<N> of(Integral<N> integral, double from, double to) {
      List<N> nodes = new ArrayList<>(GaussLegendre.POINTS);
      for (int k = 0; k < GaussLegendre.POINTS; k++) {
        nodes.add(
            integral.node(
                from + (to - from) * GaussLegendre.node(k), (to - from) * GaussLegendre.weight(k)));
      }
      return new Panel<>(integral, from, to, nodes);
    }

    void addTo(double[] totals, double sign) {
      for (N node : nodes) {
        for (int index = 0; index < totals.length; index++) {
          totals[index] += sign * term(node, index);
        }
      }
    }

    boolean isResolved(double[] totals) {
      double[] terms = new double[GaussLegendre.POINTS];
      for (int index = 0; index < totals.length; index++) {
        for (int k = 0; k < terms.length; k++) {
          terms[k] = term(nodes.get(k), index);
        }
        if (GaussLegendre.roughness(terms) > TOLERANCE * Math.abs(totals[index])) {
          return to - from < 1e-13 * Math.abs(to);
        }
      }
      return true;
    }

    private static double term(Node node, int index) {
      return node.weight() == 0 ? 0 : node.weight() * node.watched(index);
    }
  }

  /** The nodes of positive weight, for integrals whose nodes watch so many quantities. */
  public static <N extends Node> List<N> nodes(List<Integral<N>> integrals, int watched) {
    Deque<Panel<N>> pending = new ArrayDeque<>();
    double[] totals = new double[watched];
    for (Integral<N> integral : integrals) {
      double[] cuts = integral.cuts();
      for (int k = 1; k < cuts.length; k++) {
        if (cuts[k] > cuts[k - 1]) {
          pending.add(Panel.of(integral, cuts[k - 1], cuts[k]));
          pending.getLast().addTo(totals, 1);
        }
      }
    }
    List<N> nodes = new ArrayList<>();
    int halvings = MAX_HALVINGS_PER_INTEGRAL * Math.min(10, integrals.size());
    while (!pending.isEmpty()) {
      Cancellation.check();
      Panel<N> panel = pending.removeFirst();
      if (halvings == 0 || panel.isResolved(totals)) {
        for (N node : panel.nodes()) {
          if (node.weight() != 0) {
            nodes.add(node);
          }
        }
        continue;
      }
      halvings--;
      double middle = (panel.from() + panel.to()) / 2;
      panel.addTo(totals, -1);
      for (Panel<N> half :
          List.of(
              Panel.of(panel.integral(), panel.from(), middle),
              Panel.of(panel.integral(), middle, panel.to()))) {
        half.addTo(totals, 1);
        pending.add(half);
      }
    }
    return nodes;
  }

  /** The grid with those of the extra cuts that lie inside it, ascending. */
  public static double[] cuts(double[] grid, double[] extra) {
    double[] cuts = Arrays.copyOf(grid, grid.length + extra.length);
    int count = grid.length;
    for (double cut : extra) {
      if (cut > grid[0] && cut < grid[grid.length - 1]) {
        cuts[count++] = cut;
      }
    }
    cuts = Arrays.copyOf(cuts, count);
    Arrays.sort(cuts);
    return cuts;
  }
}
