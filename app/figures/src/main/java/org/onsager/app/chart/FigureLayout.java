package org.onsager.app.chart;

import java.util.ArrayList;
import java.util.List;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;

/** Stacks a figure's title, caption, legend and grid of panels. */
final class FigureLayout {
  private static final Lettering TITLE = new Lettering(16, true, Ink.TEXT);
  private static final Lettering CAPTION = new Lettering(12, false, Ink.MUTED);
  private static final int MARGIN = 16;
  private static final int TITLE_LINE = 24;
  private static final int CAPTION_LINE = 18;
  private static final int MAX_LINES = 5;

  private final List<Panel> panels;
  private final int columns;
  private final int cellWidth;
  private final int cellHeight;
  private final List<String> title;
  private final List<String> caption;
  private final Legend legend;

  /** A narrow layout is one column of small panels, which a phone shows without shrinking. */
  static FigureLayout of(Figure figure, boolean narrow) {
    int count = figure.panels().size();
    int columns = narrow ? 1 : count == 4 ? 2 : Math.min(3, count);
    return new FigureLayout(
        figure,
        columns,
        narrow ? 350 : columns == 1 ? 700 : columns == 2 ? 470 : 390,
        narrow ? 300 : columns == 1 ? 420 : 360);
  }

  /** One column of this width in all. */
  static FigureLayout of(Figure figure, int width, int panelHeight) {
    return new FigureLayout(figure, 1, width - MARGIN, panelHeight);
  }

  private FigureLayout(Figure figure, int columns, int cellWidth, int cellHeight) {
    this.panels = figure.panels();
    this.columns = columns;
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
    int room = columns * cellWidth - MARGIN;
    title = wrapped(figure.title(), TITLE, room);
    caption = wrapped(figure.caption(), CAPTION, room);
    legend = new Legend(figure, room);
  }

  private static List<String> wrapped(String text, Lettering type, double room) {
    List<String> lines = new ArrayList<>();
    for (String word : text.strip().split("\\s+", 200)) {
      int last = lines.size() - 1;
      if (last >= 0
          && (lines.size() == MAX_LINES || type.width(lines.get(last) + " " + word) <= room)) {
        lines.set(last, lines.get(last) + " " + word);
      } else if (!word.isEmpty()) {
        lines.add(word);
      }
    }
    return lines.stream().map(line -> type.fit(line, room)).toList();
  }

  int width() {
    return columns * cellWidth + MARGIN;
  }

  int height() {
    int rows = (panels.size() + columns - 1) / columns;
    return legendTop() + legend.height() + rows * cellHeight + MARGIN / 2;
  }

  private int legendTop() {
    return MARGIN + TITLE_LINE * title.size() + CAPTION_LINE * caption.size();
  }

  void draw(Canvas canvas) {
    canvas.fill(new Box(0, 0, width(), height()).corners(), Ink.WHITE, 1);
    int baseline = MARGIN - 4;
    for (String line : title) {
      baseline += TITLE_LINE;
      canvas.text(line, MARGIN, baseline - 4, TITLE, Anchor.START);
    }
    for (String line : caption) {
      baseline += CAPTION_LINE;
      canvas.text(line, MARGIN, baseline, CAPTION, Anchor.START);
    }
    legend.draw(canvas, MARGIN, legendTop());
    for (int i = 0; i < panels.size(); i++) {
      int left = MARGIN / 2 + (i % columns) * cellWidth;
      int top = legendTop() + legend.height() + (i / columns) * cellHeight;
      new PanelLayout(panels.get(i), new Box(left, top, cellWidth, cellHeight))
          .draw(canvas, legend::ink);
    }
  }
}
