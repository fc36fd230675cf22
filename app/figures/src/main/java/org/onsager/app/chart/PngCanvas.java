package org.onsager.app.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Pen;

/** Draws with Java 2D on an image in memory. */
final class PngCanvas implements Canvas {
  private static final int DENSITY = 2;

  private final BufferedImage image;
  private final Graphics2D graphics;

  PngCanvas(int width, int height) {
    image = new BufferedImage(width * DENSITY, height * DENSITY, BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
  }

  /** Throws whatever Java throws on a machine where it cannot draw text. */
  static void tryText() {
    new PngCanvas(1, 1).text("a", 0, 0, new Lettering(10, false, 0), Anchor.MIDDLE);
  }

  @Override
  public void line(List<Point> points, Pen pen) {
    float[] dashes = new float[pen.dashes().size()];
    for (int k = 0; k < dashes.length; k++) {
      dashes[k] = pen.dashes().get(k).floatValue();
    }
    graphics.setColor(new Color(pen.colour()));
    graphics.setStroke(
        new BasicStroke(
            (float) pen.width(),
            BasicStroke.CAP_BUTT,
            BasicStroke.JOIN_ROUND,
            1,
            dashes.length == 0 ? null : dashes,
            0));
    graphics.draw(path(points));
  }

  @Override
  public void fill(List<Point> outline, int colour, double opacity) {
    graphics.setColor(new Color(((int) Math.round(255 * opacity) << 24) | colour, true));
    graphics.fill(path(outline));
  }

  @Override
  public void text(String text, double x, double y, Lettering type, Anchor anchor) {
    Font font = font(type);
    double start =
        anchor.start(font.getStringBounds(text, graphics.getFontRenderContext()).getWidth());
    AffineTransform before = graphics.getTransform();
    graphics.translate(x, y);
    graphics.rotate(anchor.isUpright() ? -Math.PI / 2 : 0);
    graphics.setFont(font);
    graphics.setColor(new Color(type.colour()));
    graphics.drawString(text, (float) start, 0);
    graphics.setTransform(before);
  }

  @Override
  public void clipped(Box box, Runnable drawing) {
    graphics.setClip(path(box.corners()));
    drawing.run();
    graphics.setClip(null);
  }

  byte[] finish() {
    graphics.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // ImageIO's default cache is a temporary file.
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Font font(Lettering type) {
    return new Font(Font.SANS_SERIF, type.bold() ? Font.BOLD : Font.PLAIN, 1)
        .deriveFont((float) type.size());
  }

  static Path2D path(List<Point> points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points.get(0).x(), points.get(0).y());
    points.stream().skip(1).forEach(point -> path.lineTo(point.x(), point.y()));
    return path;
  }
}
