package org.onsager.app.chart;

import java.util.Locale;

/**
 * One row of a bar chart or a forest plot, which fills the width of a table's cell. The table
 * supplies the labels, so they wrap and print as any text does.
 */
public final class CellChart {
  private static final String COLOUR = "#%06x".formatted(new Ink(0, false).colour());
  private static final String GREY = "#%06x".formatted(Ink.GUIDE.colour());

  private final String marks;

  private CellChart(String marks) {
    this.marks = marks;
  }

  /** A bar over this share of the width. */
  public static CellChart bar(double share) {
    return new CellChart(
        "<rect y=\"2\" height=\"12\" width=\"%s\" fill=\"%s\"/>".formatted(place(share), COLOUR));
  }

  /**
   * An estimate in its interval, on an axis from −1 to 1 with a line at 0. It is grey if the
   * interval holds 0.
   */
  public static CellChart interval(double low, double estimate, double high) {
    return new CellChart(
        ("<line x1=\"50%%\" x2=\"50%%\" y1=\"-5\" y2=\"21\" stroke=\"%1$s\"/><line x1=\"%2$s\""
                + " x2=\"%3$s\" y1=\"8\" y2=\"8\" stroke=\"%5$s\" stroke-width=\"2\"/><circle"
                + " cx=\"%4$s\" cy=\"8\" r=\"3.5\" fill=\"%5$s\"/>")
            .formatted(
                GREY,
                place((1 + low) / 2),
                place((1 + high) / 2),
                place((1 + estimate) / 2),
                low > 0 || high < 0 ? COLOUR : GREY));
  }

  /** One SVG element for an HTML page. */
  public String svg() {
    return "<svg height=\"16\" aria-hidden=\"true\">" + marks + "</svg>";
  }

  private static String place(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * Math.max(0, Math.min(1, share)));
  }
}
