package org.onsager.app.chart;

import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.DeflaterInputStream;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Pen;

/** Writes one PDF page of paths. Text becomes its outlines, so that no font need be embedded. */
final class PdfCanvas implements Canvas {
  private static final double POINTS_PER_PIXEL = 0.75;
  private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);

  private final int width;
  private final int height;
  private final StringBuilder page = new StringBuilder();

  /** In per cent. */
  private final Set<Long> opacities = new TreeSet<>();

  PdfCanvas(int width, int height) {
    this.width = width;
    this.height = height;
    // A page's origin is at its bottom left.
    operator("cm", POINTS_PER_PIXEL, 0, 0, -POINTS_PER_PIXEL, 0, POINTS_PER_PIXEL * height);
    page.append("1 j\n");
  }

  @Override
  public void line(List<Point> points, Pen pen) {
    colour("RG", pen.colour());
    operator("w", pen.width());
    page.append('[').append(pen.dashText()).append("] 0 d\n");
    trace(PngCanvas.path(points), "S");
  }

  @Override
  public void fill(List<Point> outline, int colour, double opacity) {
    long percent = Math.round(100 * opacity);
    opacities.add(percent);
    page.append("q /A").append(percent).append(" gs\n");
    colour("rg", colour);
    trace(PngCanvas.path(outline), "f Q");
  }

  @Override
  public void text(String text, double x, double y, Lettering type, Anchor anchor) {
    if (text.isEmpty()) {
      return;
    }
    TextLayout layout = new TextLayout(text, PngCanvas.font(type), EXACT);
    AffineTransform place = AffineTransform.getTranslateInstance(x, y);
    place.quadrantRotate(anchor.isUpright() ? -1 : 0);
    place.translate(anchor.start(layout.getAdvance()), 0);
    colour("rg", type.colour());
    trace(layout.getOutline(place), "f");
  }

  @Override
  public void clipped(Box box, Runnable drawing) {
    page.append("q\n");
    operator("re W n", box.left(), box.top(), box.width(), box.height());
    drawing.run();
    page.append("Q\n");
  }

  private void trace(java.awt.Shape shape, String paint) {
    double[] p = new double[6];
    Point at = new Point(0, 0);
    PathIterator path = shape.getPathIterator(null);
    String end = path.isDone() ? "0 0 m " + paint : paint;
    for (; !path.isDone(); path.next()) {
      int kind = path.currentSegment(p);
      switch (kind) {
        case PathIterator.SEG_MOVETO -> operator("m", p[0], p[1]);
        case PathIterator.SEG_LINETO -> operator("l", p[0], p[1]);
        // PDF has cubic curves only.
        case PathIterator.SEG_QUADTO ->
            operator(
                "c",
                (at.x() + 2 * p[0]) / 3,
                (at.y() + 2 * p[1]) / 3,
                (p[2] + 2 * p[0]) / 3,
                (p[3] + 2 * p[1]) / 3,
                p[2],
                p[3]);
        case PathIterator.SEG_CUBICTO -> operator("c", p);
        default -> operator("h");
      }
      int last = kind == PathIterator.SEG_CUBICTO ? 4 : kind == PathIterator.SEG_QUADTO ? 2 : 0;
      at = new Point(p[last], p[last + 1]);
    }
    page.append(end).append('\n');
  }

  private void colour(String name, int rgb) {
    operator(name, (rgb >> 16) / 255.0, ((rgb >> 8) & 255) / 255.0, (rgb & 255) / 255.0);
  }

  private void operator(String name, double... operands) {
    for (double operand : operands) {
      SvgCanvas.appendRounded(operand, page);
      page.append(' ');
    }
    page.append(name).append('\n');
  }

  /** Each byte of the file is one character of the text that is built here. */
  byte[] finish() {
    String stream = new String(deflated(page.toString()), StandardCharsets.ISO_8859_1);
    String states =
        opacities.stream()
            .map(percent -> "/A" + percent + "<</ca " + percent / 100.0 + ">>")
            .collect(Collectors.joining());
    List<String> objects =
        List.of(
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/Contents 4 0 R/MediaBox[0 0 %s %s]/Resources<</ExtGState<<%s>>>>>>"
                .formatted(POINTS_PER_PIXEL * width, POINTS_PER_PIXEL * height, states),
            "<</Filter/FlateDecode/Length "
                + stream.length()
                + ">>\nstream\n"
                + stream
                + "\nendstream");
    StringBuilder file = new StringBuilder("%PDF-1.4\n%âãÏÓ\n");
    StringBuilder index = new StringBuilder("xref\n0 5\n0000000000 65535 f \n");
    for (int k = 0; k < objects.size(); k++) {
      index.append(String.format(Locale.ROOT, "%010d 00000 n \n", file.length()));
      file.append(k + 1).append(" 0 obj\n").append(objects.get(k)).append("\nendobj\n");
    }
    return (file.toString()
            + index
            + "trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n"
            + file.length()
            + "\n%%EOF\n")
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private static byte[] deflated(String text) {
    try (InputStream bytes =
        new DeflaterInputStream(
            new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII)))) {
      return bytes.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
