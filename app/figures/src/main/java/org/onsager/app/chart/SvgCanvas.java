package org.onsager.app.chart;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Pen;
import org.onsager.app.io.Markup;

/** Writes SVG that has no ids, styles or scripts, so that several figures can share a page. */
final class SvgCanvas implements Canvas {
  private final StringBuilder svg = new StringBuilder();

  SvgCanvas(int width, int height, String title) {
    add(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
            + " role=\"img\" font-family=\"DejaVu Sans, Helvetica, Arial, sans-serif\""
            + " stroke-linejoin=\"round\">",
        width, height, width, height);
    add("<title>%s</title>", Markup.escape(title));
  }

  @Override
  public void line(List<Point> points, Pen pen) {
    svg.append("<polyline points=\"").append(coordinates(points));
    svg.append("\" fill=\"none\" stroke=\"#").append(HexFormat.of().toHexDigits(pen.colour(), 6));
    svg.append("\" stroke-width=\"").append(pen.width());
    svg.append(pen.dashes().isEmpty() ? "" : "\" stroke-dasharray=\"" + pen.dashText())
        .append("\"/>\n");
  }

  @Override
  public void fill(List<Point> outline, int colour, double opacity) {
    svg.append("<polygon points=\"").append(coordinates(outline));
    svg.append("\" fill=\"#").append(HexFormat.of().toHexDigits(colour, 6));
    svg.append("\" fill-opacity=\"").append(opacity).append("\"/>\n");
  }

  @Override
  public void text(String text, double x, double y, Lettering type, Anchor anchor) {
    add(
        "<text transform=\"translate(%.2f %.2f)%s\" text-anchor=\"%s\" font-size=\"%s\""
            + " font-weight=\"%s\" fill=\"#%06x\">%s</text>",
        x,
        y,
        anchor.isUpright() ? " rotate(-90)" : "",
        switch (anchor) {
          case START -> "start";
          case MIDDLE, UPRIGHT -> "middle";
          case END, UPRIGHT_END -> "end";
        },
        type.size(),
        type.bold() ? "bold" : "normal",
        type.colour(),
        Markup.escape(text));
  }

  @Override
  public void clipped(Box box, Runnable drawing) {
    add(
        "<svg x=\"%1$.2f\" y=\"%2$.2f\" width=\"%3$.2f\" height=\"%4$.2f\""
            + " viewBox=\"%1$.2f %2$.2f %3$.2f %4$.2f\">",
        box.left(), box.top(), box.width(), box.height());
    drawing.run();
    svg.append("</svg>\n");
  }

  String finish() {
    return svg + "</svg>\n";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private static String coordinates(List<Point> points) {
    StringBuilder text = new StringBuilder();
    for (Point point : points) {
      appendRounded(point.x(), text.append(text.isEmpty() ? "" : " "));
      appendRounded(point.y(), text.append(','));
    }
    return text.toString();
  }

  /** Two decimals. A figure has tens of thousands of coordinates, too many for a formatter. */
  static void appendRounded(double value, StringBuilder text) {
    long hundredths = Math.round(100 * Math.abs(value));
    text.append(value < 0 ? "-" : "").append(hundredths / 100).append('.');
    text.append(hundredths / 10 % 10).append(hundredths % 10);
  }
}
