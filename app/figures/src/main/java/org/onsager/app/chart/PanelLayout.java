package org.onsager.app.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Pen;
import org.onsager.app.chart.Canvas.Point;

/** Places one panel's title, axes and marks in a box. */
final class PanelLayout {
  static final double AREA_OPACITY = 0.25;

  private static final Lettering TITLE = new Lettering(13, true, Ink.TEXT);
  private static final Lettering LABEL = new Lettering(12.5, false, Ink.TEXT);
  private static final Lettering TICK = new Lettering(11, false, Ink.MUTED);
  private static final Pen GRID = new Pen(0xe8eaed, 1);
  private static final Pen FRAME = new Pen(0x9aa0a6, 1);
  private static final double CAP = 2.5;

  /** With more points than this, markers are drawn smaller. */
  private static final int CROWD = 60;

  private static final int LONGEST_TICK = 90;
  private static final int RIGHT_AXIS = 50;
  private static final int TICK_GAP = 4;
  private static final int KEY_LINE = 14;
  private static final int MAX_REMARKS = 8;
  private static final int REMARK_HEIGHT = 14;

  private final Panel panel;
  private final List<Series> remarked;
  private final Box cell;
  private final Box plot;
  private final Scale x;
  private final Scale y;
  private final Optional<Scale> right;

  /** The length of the labels below the plot if they read upwards, and else 0. */
  private final double upright;

  PanelLayout(Panel panel, Box cell) {
    this.panel = panel;
    this.cell = cell;
    this.x = Scale.of(panel.x(), panel.series().stream().flatMapToDouble(PanelLayout::widths));
    this.y = Scale.of(panel.y(), heights(false));
    this.right = panel.right().map(axis -> Scale.of(axis, heights(true)));
    double left =
        (panel.y().label().isEmpty() ? 8 : 34)
            + ticks(panel.y(), y).stream()
                .mapToDouble(tick -> TICK.width(tick.label()))
                .max()
                .orElse(0);
    List<Series> all =
        panel.series().stream().filter(series -> !series.remark().isEmpty()).toList();
    this.remarked = all.size() <= MAX_REMARKS ? all : List.of();
    double top = (panel.title().isEmpty() ? 8 : 28) + (panel.patches().isHeatMap() ? KEY_LINE : 0);
    double margin =
        16 + remarked.stream().mapToDouble(series -> TICK.width(series.remark())).max().orElse(0);
    double width = cell.width() - left - (right.isPresent() ? RIGHT_AXIS : margin);
    List<Scale.Tick> below = ticks(panel.x(), x);
    // Each column of a heat map needs its name.
    this.upright =
        panel.patches().isHeatMap() && overlap(below, width)
            ? below.stream().mapToDouble(tick -> TICK.width(tick.label())).max().orElse(0)
            : 0;
    this.plot =
        new Box(
            cell.left() + left,
            cell.top() + top,
            width,
            cell.height() - top - 48 - Math.max(0, upright - 14));
  }

  private static DoubleStream widths(Series series) {
    double half = series.mark() == Mark.BARS ? barWidth(series) / 2 : 0;
    return series.data().stream().flatMapToDouble(d -> DoubleStream.of(d.x() - half, d.x() + half));
  }

  private DoubleStream heights(boolean onTheRight) {
    return panel.series().stream()
        .filter(series -> panel.isOnTheRight(series) == onTheRight)
        .flatMapToDouble(this::heights);
  }

  private DoubleStream heights(Series series) {
    boolean bars = series.mark() == Mark.BARS;
    return series.data().stream()
        .filter(datum -> panel.shows(datum) && isWithinLimits(datum.x()))
        .flatMapToDouble(d -> DoubleStream.of(d.y(), bars ? 0 : d.low(), d.high()));
  }

  private boolean isWithinLimits(double value) {
    return panel.x().limits().map(l -> l.low() <= value && value <= l.high()).orElse(true);
  }

  private static double barWidth(Series series) {
    List<Datum> data = series.data();
    return data.size() < 2 ? 1 : Math.abs(data.get(1).x() - data.get(0).x());
  }

  void draw(Canvas canvas, Function<String, Ink> inks) {
    drawAxes(canvas);
    drawRemarks(canvas, inks);
    panel.patches().draw(canvas, this::point);
    if (panel.patches().isHeatMap()) {
      panel.patches().drawKey(canvas, plot.right(), plot.top() - 8);
      return;
    }
    canvas.clipped(plot, () -> drawGuides(canvas));
    canvas.clipped(
        plot,
        () ->
            panel.series().stream()
                .sorted(Comparator.comparing(Series::mark))
                .map(this::onTheLeft)
                .forEach(series -> drawSeries(canvas, series, inks.apply(series.name()))));
    if (panel.series().stream().flatMap(series -> series.data().stream()).noneMatch(panel::shows)) {
      canvas.text("no values", across(0.5), up(0.5), TICK, Anchor.MIDDLE);
    }
  }

  private void drawAxes(Canvas canvas) {
    boolean grid = !panel.patches().isHeatMap();
    for (Scale.Tick tick : ticksBelow()) {
      double at = across(x.share(tick.value()));
      canvas.line(
          at, grid ? plot.top() : plot.bottom() + 3, at, plot.bottom(), grid ? GRID : FRAME);
      if (upright > 0) {
        canvas.text(tick.label(), at + 4, plot.bottom() + 5, TICK, Anchor.UPRIGHT_END);
      } else {
        canvas.text(tick.label(), at, plot.bottom() + 16, TICK, Anchor.MIDDLE);
      }
    }
    for (Scale.Tick tick : ticks(panel.y(), y)) {
      double at = up(y.share(tick.value()));
      canvas.line(plot.left(), at, grid ? plot.right() : plot.left() - 3, at, grid ? GRID : FRAME);
      canvas.text(tick.label(), plot.left() - 6, at + 4, TICK, Anchor.END);
    }
    canvas.line(plot.left(), plot.top(), plot.left(), plot.bottom(), FRAME);
    canvas.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), FRAME);
    String title = TITLE.fit(panel.title(), cell.right() - plot.left());
    canvas.text(title, plot.left(), cell.top() + 19, TITLE, Anchor.START);
    String below = LABEL.fit(panel.x().label(), plot.width());
    canvas.text(below, across(0.5), cell.bottom() - 12, LABEL, Anchor.MIDDLE);
    String beside = LABEL.fit(panel.y().label(), plot.height());
    canvas.text(beside, cell.left() + 18, up(0.5), LABEL, Anchor.UPRIGHT);
    right.ifPresent(scale -> drawRightAxis(canvas, scale));
  }

  private void drawRightAxis(Canvas canvas, Scale scale) {
    canvas.line(plot.right(), plot.top(), plot.right(), plot.bottom(), FRAME);
    for (Scale.Tick tick : scale.ticks()) {
      double at = up(scale.share(tick.value()));
      canvas.line(plot.right(), at, plot.right() + 3, at, FRAME);
      canvas.text(tick.label(), plot.right() + 6, at + 4, TICK, Anchor.START);
    }
    String label = LABEL.fit(panel.right().orElseThrow().label(), plot.height());
    canvas.text(label, cell.right() - 4, up(0.5), LABEL, Anchor.UPRIGHT);
  }

  /** The series in the units of the left axis. */
  private Series onTheLeft(Series series) {
    if (!panel.isOnTheRight(series)) {
      return series;
    }
    return Series.of(
        series.name(),
        series.mark(),
        series.data(),
        d -> new Datum(d.x(), onTheLeft(d.y()), onTheLeft(d.low()), onTheLeft(d.high())));
  }

  private double onTheLeft(double value) {
    return y.value(right.orElseThrow().share(value));
  }

  private static List<Scale.Tick> ticks(Axis axis, Scale scale) {
    return axis.labels().isEmpty()
        ? scale.ticks()
        : axis.labels().entrySet().stream()
            .map(each -> new Scale.Tick(each.getKey(), TICK.fit(each.getValue(), LONGEST_TICK)))
            .toList();
  }

  /** Every label, or every second, third and so on, as there is room. */
  private List<Scale.Tick> ticksBelow() {
    List<Scale.Tick> all = ticks(panel.x(), x);
    for (int stride = 1; ; stride++) {
      int step = stride;
      List<Scale.Tick> some =
          IntStream.range(0, all.size()).filter(k -> k % step == 0).mapToObj(all::get).toList();
      if (upright > 0 || panel.x().labels().isEmpty() || !overlap(some, plot.width())) {
        return some;
      }
    }
  }

  private boolean overlap(List<Scale.Tick> ticks, double width) {
    return IntStream.range(1, ticks.size())
        .anyMatch(
            k ->
                width * (x.share(ticks.get(k).value()) - x.share(ticks.get(k - 1).value()))
                    < TICK.width(ticks.get(k).label() + ticks.get(k - 1).label()) / 2 + TICK_GAP);
  }

  /** Each stands level with its series' last point, or just below the one before. */
  private void drawRemarks(Canvas canvas, Function<String, Ink> inks) {
    ToDoubleFunction<Series> end =
        series -> up(y.share(series.data().get(series.data().size() - 1).y()));
    List<Series> downwards = remarked.stream().sorted(Comparator.comparingDouble(end)).toList();
    double level = plot.top() - REMARK_HEIGHT;
    for (int k = 0; k < downwards.size(); k++) {
      Series series = downwards.get(k);
      double lowest = plot.bottom() - REMARK_HEIGHT * (downwards.size() - k - 0.5);
      level = Math.min(lowest, Math.max(level + REMARK_HEIGHT, end.applyAsDouble(series)));
      inks.apply(series.name()).marker(canvas, new Point(plot.right() + 7, level), 0.8);
      canvas.text(series.remark(), plot.right() + 14, level + 4, TICK, Anchor.START);
    }
  }

  private void drawGuides(Canvas canvas) {
    for (double value : panel.x().guides()) {
      double at = across(x.share(value));
      canvas.line(at, plot.top(), at, plot.bottom(), Ink.GUIDE);
    }
    for (double value : panel.y().guides()) {
      double at = up(y.share(value));
      canvas.line(plot.left(), at, plot.right(), at, Ink.GUIDE);
    }
  }

  private void drawSeries(Canvas canvas, Series series, Ink ink) {
    for (List<Datum> run : unbrokenRuns(series)) {
      switch (series.mark()) {
        case BAND -> drawBand(canvas, run, ink);
        case BARS -> run.forEach(datum -> drawBar(canvas, datum, barWidth(series), ink));
        case GUIDE -> canvas.line(points(run, Datum::y), Ink.GUIDE);
        case FAINT -> canvas.line(points(run, Datum::y), Ink.FAINT);
        case DOTS -> points(run, Datum::y).forEach(centre -> ink.dot(canvas, centre));
        case LINE -> {
          if (run.size() == 1) {
            ink.marker(canvas, point(run.get(0).x(), run.get(0).y()), 0.6);
          } else {
            canvas.line(points(run, Datum::y), ink.pen());
          }
        }
        case LEAST -> points(run, Datum::y).forEach(centre -> ink.marker(canvas, centre, 1.2));
        case POINTS ->
            run.forEach(d -> drawPoint(canvas, d, ink, series.data().size() > CROWD ? 0.6 : 1));
      }
    }
  }

  private List<List<Datum>> unbrokenRuns(Series series) {
    List<List<Datum>> runs = new ArrayList<>();
    boolean broken = true;
    for (Datum datum : series.data()) {
      if (panel.shows(datum)) {
        if (broken) {
          runs.add(new ArrayList<>());
        }
        runs.get(runs.size() - 1).add(datum);
      }
      broken = !panel.shows(datum);
    }
    return runs;
  }

  private void drawBand(Canvas canvas, List<Datum> run, Ink ink) {
    List<Point> outline = new ArrayList<>(points(run, Datum::low));
    Collections.reverse(outline);
    outline.addAll(points(run, Datum::high));
    canvas.fill(outline, ink.colour(), ink.bandOpacity());
  }

  private void drawBar(Canvas canvas, Datum datum, double width, Ink ink) {
    double left = datum.x() - width / 2;
    double right = datum.x() + width / 2;
    canvas.fill(
        List.of(point(left, 0), point(left, datum.y()), point(right, datum.y()), point(right, 0)),
        ink.colour(),
        2 * AREA_OPACITY);
  }

  private void drawPoint(Canvas canvas, Datum datum, Ink ink, double scale) {
    ink.marker(canvas, point(datum.x(), datum.y()), scale);
    if (datum.low() < datum.high()) {
      Pen pen = new Pen(ink.colour(), 1.1);
      List<Point> ends = List.of(point(datum.x(), datum.low()), point(datum.x(), datum.high()));
      canvas.line(ends, pen);
      ends.forEach(end -> canvas.line(end.x() - CAP, end.y(), end.x() + CAP, end.y(), pen));
    }
  }

  private List<Point> points(List<Datum> run, ToDoubleFunction<Datum> height) {
    return run.stream().map(datum -> point(datum.x(), height.applyAsDouble(datum))).toList();
  }

  private Point point(double xValue, double yValue) {
    return new Point(across(x.share(xValue)), up(y.share(yValue)));
  }

  private double across(double share) {
    return plot.left() + share * plot.width();
  }

  private double up(double share) {
    return plot.bottom() - share * plot.height();
  }
}
