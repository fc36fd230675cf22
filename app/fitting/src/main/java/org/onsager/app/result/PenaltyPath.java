package org.onsager.app.result;

import java.util.List;

/**
 * The fits along a falling grid of λ. A fit at one given λ is a path of one point, which all three
 * indices name.
 *
 * @param chosen the index of the point that the model stands at
 * @param best the index of the least risk
 * @param withinOneStandardError the index of the largest λ whose risk is that close to the least
 */
public record PenaltyPath(
    List<PathPoint> points, int chosen, int best, int withinOneStandardError) {
  /** Copies the points. */
  public PenaltyPath {
    points = List.copyOf(points);
  }
}
