package org.onsager.core.numerics;

import java.util.ArrayList;
import java.util.List;

/**
 * Five Gauss–Legendre points between each pair of cuts, with no refinement. That gives three or
 * four digits for a fraction of the work of {@link AdaptiveRule}: enough to steer a search, never
 * to end one.
 */
public final class RoughRule {
  private static final double INNER = Math.sqrt(5 - 2 * Math.sqrt(10.0 / 7)) / 6;
  private static final double OUTER = Math.sqrt(5 + 2 * Math.sqrt(10.0 / 7)) / 6;
  private static final double INNER_WEIGHT = (322 + 13 * Math.sqrt(70)) / 1800;
  private static final double OUTER_WEIGHT = (322 - 13 * Math.sqrt(70)) / 1800;
  private static final double[] NODES = {0.5 - OUTER, 0.5 - INNER, 0.5, 0.5 + INNER, 0.5 + OUTER};
  private static final double[] WEIGHTS = {
    OUTER_WEIGHT, INNER_WEIGHT, 64.0 / 225, INNER_WEIGHT, OUTER_WEIGHT
  };

  private RoughRule() {}

  /** The nodes of positive weight. */
  public static <N extends AdaptiveRule.Node> List<N> nodes(
      List<AdaptiveRule.Integral<N>> integrals) {
    List<N> nodes = new ArrayList<>();
    for (AdaptiveRule.Integral<N> integral : integrals) {
      double[] cuts = integral.cuts();
      for (int panel = 1; panel < cuts.length; panel++) {
        double width = cuts[panel] - cuts[panel - 1];
        for (int k = 0; k < NODES.length && width > 0; k++) {
          N node = integral.node(cuts[panel - 1] + width * NODES[k], width * WEIGHTS[k]);
          if (node.weight() != 0) {
            nodes.add(node);
          }
        }
      }
    }
    return nodes;
  }
}
