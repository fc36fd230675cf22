package org.onsager.app.chart;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;

/**
 * Panels in a grid, under a title, a caption and one legend. Any text may be empty.
 *
 * @param patterned whether the lines differ in their dashes too, so that they survive grey print
 */
public record Figure(String title, String caption, List<Panel> panels, boolean patterned) {
  public Figure(String title, String caption, List<Panel> panels) {
    this(title, caption, panels, false);
  }

  public Figure {
    panels = List.copyOf(panels);
    if (panels.isEmpty()) {
      throw new IllegalArgumentException("A figure needs a panel.");
    }
  }

  /** Panels with no title and no caption. */
  public static Figure of(List<Panel> panels) {
    return new Figure("", "", panels);
  }

  /** One panel, with no text but that of its axes and series. */
  public static Figure of(Axis x, Axis y, List<Series> series) {
    return of(List.of(new Panel("", x, y, series)));
  }

  /** The same with "(a)", "(b)" and so on before the titles of 2 to 26 panels, for citing them. */
  public Figure lettered() {
    List<Panel> named =
        IntStream.range(0, panels.size())
            .mapToObj(
                i ->
                    panels
                        .get(i)
                        .titled(("(" + (char) ('a' + i) + ") " + panels.get(i).title()).strip()))
            .toList();
    return panels.size() == 1 ? this : new Figure(title, caption, named, patterned);
  }

  /** One SVG element, which is a document by itself and can also stand inside HTML. */
  public String svg() {
    return svg(FigureLayout.of(this, false));
  }

  /** The same, laid out for a phone's screen. */
  public String narrowSvg() {
    return svg(FigureLayout.of(this, true));
  }

  /** The same in one column, so many pixels wide. */
  public String svg(int width, int panelHeight) {
    return svg(FigureLayout.of(this, width, panelHeight));
  }

  private String svg(FigureLayout layout) {
    SvgCanvas canvas = new SvgCanvas(layout.width(), layout.height(), title);
    layout.draw(canvas);
    return canvas.finish();
  }

  /**
   * The bytes of a PNG image, at two pixels to each of the SVG's.
   *
   * @throws InvalidInputException if there is a {@link #pngObstacle}
   */
  public byte[] png() {
    FigureLayout layout = withFonts();
    PngCanvas canvas = new PngCanvas(layout.width(), layout.height());
    layout.draw(canvas);
    return canvas.finish();
  }

  /**
   * The bytes of a one-page vector PDF.
   *
   * @throws InvalidInputException if there is a {@link #pngObstacle}
   */
  public byte[] pdf() {
    FigureLayout layout = withFonts();
    PdfCanvas canvas = new PdfCanvas(layout.width(), layout.height());
    layout.draw(canvas);
    return canvas.finish();
  }

  private FigureLayout withFonts() {
    Optional<String> obstacle = pngObstacle();
    if (obstacle.isPresent()) {
      throw new InvalidInputException(obstacle.get());
    }
    return FigureLayout.of(this, false);
  }

  /** Why this machine cannot draw a PNG or a PDF, and the mend; empty if it can. */
  public static Optional<String> pngObstacle() {
    try {
      PngCanvas.tryText();
      return Optional.empty();
    } catch (RuntimeException | LinkageError | InternalError | java.awt.AWTError e) {
      // Java reports missing fonts, font libraries and displays in all of these ways.
      return Optional.of(
          "Java cannot draw text here, which a PNG or PDF needs and an SVG does not. Install fonts"
              + " (on Debian: fontconfig, fonts-dejavu-core and libharfbuzz0b); a program without a"
              + " display needs -Djava.awt.headless=true.");
    }
  }
}
