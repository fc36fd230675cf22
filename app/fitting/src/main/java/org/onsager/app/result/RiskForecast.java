package org.onsager.app.result;

import java.util.List;
import java.util.OptionalDouble;
import org.onsager.core.function.Metric;

/**
 * The risk that the same model, tuned afresh, is expected to have with more rows drawn like these.
 *
 * @param points today's first, and then those that were asked for
 * @param curve a finer grid over the same range, to draw; empty if there is no forecast
 * @param reason why there is no forecast, as a clause; empty if there is one
 */
public record RiskForecast(Metric metric, List<Point> points, List<Point> curve, String reason) {
  /** Copies the points. */
  public RiskForecast {
    points = List.copyOf(points);
    curve = List.copyOf(curve);
  }

  /**
   * One size of the training set.
   *
   * @param risk empty if there is no forecast for it
   */
  public record Point(long rows, OptionalDouble risk) {}
}
