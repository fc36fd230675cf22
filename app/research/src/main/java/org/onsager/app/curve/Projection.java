package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.io.Cells;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;

/** Which key of the rows is drawn across a panel, and which upwards. */
public record Projection(String x, String y) {
  /** A curve that rises by less than this share is flat. */
  private static final double PLATEAU = 1e-3;

  /** The chosen keys, or else those that the curves propose; some curve must have both. */
  public static Projection of(Optional<String> x, Optional<String> y, List<Curve.Outline> curves) {
    Curve.Outline first = curves.get(0);
    String up = y.orElse(first.output());
    String across =
        x.or(() -> inputs(curves).map(Curve.Input::key).findFirst())
            .or(() -> first.drawable().stream().filter(key -> !key.equals(up)).findFirst())
            .orElseThrow();
    List<String> known =
        curves.stream().flatMap(curve -> curve.drawable().stream()).distinct().toList();
    for (String key : List.of(across, up)) {
      if (!known.contains(key)) {
        throw new InvalidInputException(Names.unknown("quantity to draw", key, known));
      }
    }
    return new Projection(across, up);
  }

  private static Stream<Curve.Input> inputs(List<Curve.Outline> curves) {
    return curves.stream().flatMap(curve -> curve.inputs().stream());
  }

  /** The usual axis for a key: logarithmic if its grid is. */
  public static Axis axis(String key, List<Curve.Outline> curves) {
    return Axis.of(
        Quantities.axisLabel(key),
        inputs(curves).anyMatch(input -> input.key().equals(key) && input.logarithmic()));
  }

  /** Explains the marks, as in "Lines: theory." */
  public static String caption(List<Computed> curves, List<Panel> panels) {
    List<Series> drawn = panels.stream().flatMap(panel -> panel.series().stream()).toList();
    boolean complete = curves.stream().allMatch(curve -> curve.failure().isEmpty());
    return curves.stream()
            .map(Computed::outline)
            .map(
                curve ->
                    curve.mark() == Mark.POINTS
                        ? "Points: " + curve.method() + ", mean ± one standard error."
                        : "Lines: "
                            + curve.method()
                            + (curve.columns().contains(curve.output() + "Se")
                                ? ", with bands of ± one standard error."
                                : "."))
            .distinct()
            .collect(Collectors.joining(" "))
        + (drawn.stream().anyMatch(series -> series.mark() == Mark.LEAST)
            ? " Markers on lines: the least value."
            : "")
        + (drawn.stream().anyMatch(series -> !series.remark().isEmpty())
            ? " Beside a fitted line: its exponent, and in brackets the theory's."
            : "")
        + (complete ? "" : " Some points did not converge.");
  }

  /** One curve by itself, under its settings. */
  public Figure figure(Computed curve) {
    List<Curve.Outline> outline = List.of(curve.outline());
    Panel panel = new Panel("", axis(x, outline), axis(y, outline), series("", List.of(curve)));
    return new Figure(
        "",
        "With "
            + curve.outline().settings()
            + curve.constants()
            + ". "
            + caption(List.of(curve), List.of(panel)),
        List.of(panel),
        true);
  }

  public boolean shows(Curve.Outline curve) {
    return curve.drawable().containsAll(List.of(x, y));
  }

  /**
   * Draws curves that describe one thing in one colour, or in a colour for each value of the inputs
   * that are not on an axis.
   */
  public List<Series> series(String label, List<Computed> curves) {
    List<String> inputs =
        inputs(curves.stream().map(Computed::outline).toList())
            .map(Curve.Input::key)
            .distinct()
            .toList();
    String along = inputs.isEmpty() || inputs.contains(x) ? x : inputs.get(0);
    List<String> splitting = inputs.stream().filter(key -> !key.equals(along)).toList();
    List<Series> series = new ArrayList<>();
    for (Computed curve : curves) {
      if (shows(curve.outline())) {
        curve.rows().stream()
            .collect(
                Collectors.groupingBy(
                    row ->
                        List.of(Cells.under(splitting, row.cells()), name(label, splitting, row)),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .forEach(
                rows ->
                    series.addAll(
                        marks(name(label, splitting, rows.get(0)), curve.outline(), rows, along)));
      }
    }
    return series;
  }

  /** The rows themselves, and any least value, bound, band around them or line through them. */
  private List<Series> marks(String name, Curve.Outline outline, List<Row> rows, String along) {
    List<Datum> data = data(rows, along);
    Optional<String> law =
        x.equals(PowerLaw.ACROSS) ? PowerLaw.describe(y, rows.get(0)) : Optional.empty();
    List<Series> marks = new ArrayList<>();
    marks.add(new Series(name, outline.mark(), data));
    // A least value is a minimum only if the curve rises again, and not at its end or on a plateau.
    List<Row> best =
        rows.stream()
            .filter(
                row -> y.equals(outline.output()) && Boolean.TRUE.equals(row.cells().get("best")))
            .filter(row -> along.equals(outline.inputs().get(0).key()) && endsAbove(row, rows))
            .toList();
    if (!best.isEmpty()) {
      marks.add(new Series(name, Mark.LEAST, data(best, along)));
    }
    String bound = y + "Bound";
    if (outline.drawable().contains(bound)) {
      marks.add(
          new Series(
              Quantities.axisLabel(bound), Mark.GUIDE, new Projection(x, bound).data(rows, along)));
    }
    if (outline.mark() == Mark.LINE
        && data.stream().anyMatch(datum -> datum.low() < datum.high())) {
      marks.add(new Series(name, Mark.BAND, data));
    }
    if (law.isPresent()) {
      marks.add(
          new Series(
              name, Mark.LINE, new Projection(x, PowerLaw.fit(y)).data(rows, along), law.get()));
    }
    return marks;
  }

  private boolean endsAbove(Row least, List<Row> rows) {
    double value = least.number(y).orElse(Double.NaN);
    // A curve without a last value has diverged.
    double last = rows.get(rows.size() - 1).number(y).orElse(Double.POSITIVE_INFINITY);
    return last > value + PLATEAU * Math.abs(value);
  }

  private static String name(String label, List<String> splitting, Row row) {
    return Stream.concat(
            Stream.of(label).filter(text -> !text.isEmpty()),
            splitting.stream().map(key -> Quantities.describe(key, row)))
        .collect(Collectors.joining(", "));
  }

  private List<Datum> data(List<Row> rows, String along) {
    return rows.stream()
        .sorted(Comparator.comparingDouble(row -> row.number(along).orElse(Double.NaN)))
        .map(
            row ->
                Datum.around(
                    row.number(x).orElse(Double.NaN),
                    row.number(y).orElse(Double.NaN),
                    row.standardError(y).orElse(0)))
        .toList();
  }
}
