package org.onsager.app.chart;

/** A place on a chart, with an interval around y. A y that is not finite is a gap. */
public record Datum(double x, double y, double low, double high) {
  public static Datum at(double x, double y) {
    return new Datum(x, y, y, y);
  }

  /** With the interval y ± error. */
  public static Datum around(double x, double y, double error) {
    return new Datum(x, y, y - error, y + error);
  }

  /** No value at x: a line is broken there. */
  public static Datum gap(double x) {
    return at(x, Double.NaN);
  }
}
