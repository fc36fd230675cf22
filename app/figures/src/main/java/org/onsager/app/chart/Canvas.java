package org.onsager.app.chart;

import java.util.List;
import java.util.stream.Collectors;

/** What the layout draws on. Lengths are pixels from the top left; colours are 0xRRGGBB. */
interface Canvas {
  record Point(double x, double y) {}

  record Box(double left, double top, double width, double height) {
    double right() {
      return left + width;
    }

    double bottom() {
      return top + height;
    }

    List<Point> corners() {
      return List.of(
          new Point(left, top),
          new Point(right(), top),
          new Point(right(), bottom()),
          new Point(left, bottom()));
    }
  }

  /** The dashes are lengths on and off in turn; none for a solid line. */
  record Pen(int colour, double width, List<Double> dashes) {
    Pen(int colour, double width) {
      this(colour, width, List.of());
    }

    String dashText() {
      return dashes.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }
  }

  record Lettering(double size, boolean bold, int colour) {
    /** A generous estimate, since an SVG's font is the reader's. */
    double width(String text) {
      double ems =
          text.codePoints()
              .mapToDouble(c -> " .,:;()'iljtfr-".indexOf(c) >= 0 ? 0.38 : c >= 0x2E80 ? 1 : 0.66)
              .sum();
      return ems * size * (bold ? 1.12 : 1);
    }

    /** The text, cut short with an ellipsis if it is wider than the room. */
    String fit(String text, double room) {
      if (width(text) <= room) {
        return text;
      }
      int end = 0;
      while (width(text.substring(0, text.offsetByCodePoints(end, 1)) + "…") <= room) {
        end = text.offsetByCodePoints(end, 1);
      }
      return text.substring(0, end) + "…";
    }
  }

  /** Which part of a text's baseline lies at its point. */
  enum Anchor {
    START,
    MIDDLE,
    END,
    /** The middle, with the text reading upwards. */
    UPRIGHT,
    /** The end, with the text reading upwards. */
    UPRIGHT_END;

    boolean isUpright() {
      return this == UPRIGHT || this == UPRIGHT_END;
    }

    /** How far along its own direction a text of this width starts from its point. */
    double start(double width) {
      return switch (this) {
        case START -> 0;
        case MIDDLE, UPRIGHT -> -width / 2;
        case END, UPRIGHT_END -> -width;
      };
    }
  }

  void line(List<Point> points, Pen pen);

  default void line(double x1, double y1, double x2, double y2, Pen pen) {
    line(List.of(new Point(x1, y1), new Point(x2, y2)), pen);
  }

  void fill(List<Point> outline, int colour, double opacity);

  void text(String text, double x, double y, Lettering type, Anchor anchor);

  /** Runs the drawing, and shows only what falls inside the box. */
  void clipped(Box box, Runnable drawing);
}
