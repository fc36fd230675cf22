package org.onsager.scorer.model;

import java.util.Arrays;

/**
 * The ends of one output's prediction intervals, as scaled residuals. They are linear in the level
 * between those that are stored.
 *
 * @param levels ascending from 0, to the highest that the rows support
 * @param coverage by level, the share of the held-out rows that the ends enclose
 * @param edges the links, ascending, at which one band of predictions ends and the next starts
 * @param lows by band and then by level
 */
public record ResidualQuantiles(
    double[] levels, double[] coverage, double[] edges, double[][] lows, double[][] highs) {

  public double highestLevel() {
    return levels[levels.length - 1];
  }

  public double coverage(double level) {
    return interpolate(levels, coverage, level);
  }

  public double low(double link, double level) {
    return interpolate(levels, lows[band(link)], level);
  }

  public double high(double link, double level) {
    return interpolate(levels, highs[band(link)], level);
  }

  private int band(double link) {
    int place = Arrays.binarySearch(edges, link);
    return place >= 0 ? place + 1 : -place - 1;
  }

  /** The line through points whose first coordinates ascend, which is flat beyond its ends. */
  public static double interpolate(double[] xs, double[] ys, double x) {
    int place = Arrays.binarySearch(xs, x);
    int next = -place - 1;
    if (place >= 0 || next == 0 || next == xs.length) {
      return ys[place >= 0 ? place : Math.max(0, next - 1)];
    }
    double share = (x - xs[next - 1]) / (xs[next] - xs[next - 1]);
    return ys[next - 1] + share * (ys[next] - ys[next - 1]);
  }
}
