package org.onsager.app.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Point;

/** Gives each name in a figure its ink, and lists the names in rows. */
final class Legend {
  private static final Lettering TYPE = new Lettering(12.5, false, Ink.TEXT);
  private static final int ROW = 21;
  private static final int SAMPLE = 40;
  private static final int MAX_ENTRIES = 28;

  private record Entry(String name, String label, Set<Mark> marks, double left, int row) {}

  private final Map<String, Ink> inks = new HashMap<>();
  private final List<Entry> entries = new ArrayList<>();

  Legend(Figure figure, double width) {
    Map<String, Set<Mark>> marks = new LinkedHashMap<>();
    for (Panel panel : figure.panels()) {
      for (Series series : panel.series()) {
        marks.computeIfAbsent(series.name(), name -> new TreeSet<>()).add(series.mark());
        if (series.mark() != Mark.GUIDE && series.mark() != Mark.FAINT) {
          inks.putIfAbsent(series.name(), new Ink(inks.size(), figure.patterned()));
        }
      }
    }
    marks.remove("");
    double left = 0;
    int row = 0;
    for (Map.Entry<String, Set<Mark>> named : marks.entrySet()) {
      boolean full = entries.size() == MAX_ENTRIES;
      String name = full ? "and " + (marks.size() - MAX_ENTRIES) + " more" : named.getKey();
      String label = TYPE.fit(name, width - SAMPLE - 6);
      double needed = SAMPLE + 6 + TYPE.width(label);
      if (left > 0 && left + needed > width) {
        left = 0;
        row++;
      }
      entries.add(new Entry(name, label, full ? Set.of() : named.getValue(), left, row));
      left += needed + 18;
      if (full) {
        break;
      }
    }
  }

  Ink ink(String name) {
    return inks.getOrDefault(name, new Ink(0, false));
  }

  int height() {
    return entries.isEmpty() ? 0 : ROW * (entries.get(entries.size() - 1).row() + 1) + 4;
  }

  void draw(Canvas canvas, double left, double top) {
    for (Entry entry : entries) {
      double x = left + entry.left();
      double y = top + 4 + ROW * (entry.row() + 0.5);
      Ink ink = ink(entry.name());
      for (Mark mark : entry.marks()) {
        switch (mark) {
          case BAND, BARS ->
              canvas.fill(new Box(x, y - 6, SAMPLE, 12).corners(), ink.colour(), ink.bandOpacity());
          case GUIDE -> canvas.line(x, y, x + SAMPLE, y, Ink.GUIDE);
          case FAINT -> canvas.line(x, y, x + SAMPLE, y, Ink.FAINT);
          case DOTS -> ink.dot(canvas, new Point(x + SAMPLE / 2.0, y));
          case LINE -> canvas.line(x, y, x + SAMPLE, y, ink.pen());
          case POINTS, LEAST -> ink.marker(canvas, new Point(x + SAMPLE / 2.0, y), 1);
        }
      }
      canvas.text(entry.label(), x + SAMPLE + 6, y + 4.5, TYPE, Anchor.START);
    }
  }
}
