package org.onsager.app.chart;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.app.chart.Canvas.Pen;
import org.onsager.app.chart.Canvas.Point;

/**
 * The look of one series: a colour of Okabe and Ito's palette for colour-blind readers, and a
 * marker shape, so that colour is never the only cue. Once the colours run out, lines are dashed.
 *
 * @param patterned for print: each line has dashes of its own, and the colours alternate dark and
 *     light
 */
record Ink(int index, boolean patterned) {
  static final int WHITE = 0xffffff;
  static final int TEXT = 0x222222;
  static final int MUTED = 0x5f6368;
  static final Pen GUIDE = new Pen(0x80868b, 1.2, List.of(5.0));

  static final Pen FAINT = new Pen(0xbdc1c6, 0.8);

  private static final int[] COLOURS = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000
  };

  private static final int[] PRINT_COLOURS = {
    0x004c8c, 0xe69f00, 0x009e73, 0x000000, 0x56b4e9, 0xd55e00, 0xcc79a7
  };

  private static final List<List<Double>> PATTERNS =
      List.of(
          List.of(),
          List.of(9.0, 3.0),
          List.of(8.0, 2.5, 2.0, 2.5),
          List.of(2.0, 2.5),
          List.of(15.0, 4.0),
          List.of(8.0, 2.0, 2.0, 2.0, 2.0, 2.0));

  /** A regular polygon; the radii make the areas look equal. */
  private record Shape(int corners, double turn, double radius) {}

  private static final Shape DOT = new Shape(6, 0, 2.6);

  private static final List<Shape> SHAPES =
      List.of(
          new Shape(16, 0, 3.4),
          new Shape(4, 0.125, 4.3),
          new Shape(3, 0, 4.7),
          new Shape(4, 0, 4.4),
          new Shape(3, 0.5, 4.7));

  int colour() {
    return (patterned ? PRINT_COLOURS : COLOURS)[index % COLOURS.length];
  }

  /** Of a band. In grey a darker one would hide the lighter lines. */
  double bandOpacity() {
    return patterned ? 0.12 : PanelLayout.AREA_OPACITY;
  }

  Pen pen() {
    return new Pen(
        colour(),
        1.8,
        patterned
            ? PATTERNS.get(index % PATTERNS.size())
            : index / COLOURS.length % 2 == 1 ? GUIDE.dashes() : List.of());
  }

  void marker(Canvas canvas, Point centre, double scale) {
    Shape shape = SHAPES.get(index % SHAPES.size());
    canvas.fill(outline(shape, centre, scale * (shape.radius() + 0.9)), WHITE, 1);
    canvas.fill(outline(shape, centre, scale * shape.radius()), colour(), 1);
  }

  void dot(Canvas canvas, Point centre) {
    canvas.fill(outline(DOT, centre, DOT.radius()), colour(), 0.5);
  }

  private static List<Point> outline(Shape shape, Point centre, double radius) {
    return IntStream.range(0, shape.corners())
        .mapToDouble(k -> 2 * Math.PI * (shape.turn() + (double) k / shape.corners()))
        .mapToObj(
            angle ->
                new Point(
                    centre.x() + radius * Math.sin(angle), centre.y() - radius * Math.cos(angle)))
        .toList();
  }
}
