package org.onsager.app.curve;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.sweep.Progress;
import org.onsager.app.sweep.Row;

/** A curve's rows, in the order of its points. */
public record Computed(Curve.Outline outline, List<Row> rows) {
  public static Computed of(Curve curve, Progress progress) {
    int total = curve.points().size();
    Map<Integer, List<Row>> points = new TreeMap<>();
    progress.reached(0, total);
    curve.compute(
        IntStream.range(0, total).boxed().toList(),
        points::put,
        share -> progress.reached(share * total, total));
    return of(curve, points.values().stream());
  }

  /** From the rows of each of the curve's points. */
  public static Computed of(Curve curve, Stream<List<Row>> points) {
    return new Computed(
        curve.outline(), curve.completion().apply(points.flatMap(List::stream).toList()));
  }

  /** Such as ", λ = 0.1": the α and λ that all rows share. */
  String constants() {
    return Stream.of("alpha", "lambda")
        .filter(key -> rows.stream().map(row -> row.number(key)).distinct().count() == 1)
        .filter(key -> rows.get(0).number(key).isPresent())
        .map(key -> ", " + Quantities.describe(key, rows.get(0)))
        .collect(Collectors.joining());
  }

  /** What the user should know of the settings, and of the rows. */
  public List<String> notices() {
    return Stream.concat(outline.notices().stream(), Agreement.notice(rows).stream()).toList();
  }

  /** How many rows are not converged, and why the first is not; empty if all are. */
  public Optional<String> failure() {
    List<Row> failed = rows.stream().filter(row -> !row.converged()).toList();
    if (failed.isEmpty()) {
      return Optional.empty();
    }
    Row first = failed.get(0);
    // A trace fails as a whole, so its first row says nothing about when.
    String place =
        outline.inputs().stream()
            .filter(input -> !input.key().equals("iteration"))
            .map(input -> Quantities.describe(input.key(), first))
            .collect(Collectors.joining(", "));
    return Optional.of(
        failed.size()
            + " of "
            + rows.size()
            + " rows of "
            + outline.method()
            + (failed.size() == 1 ? " is" : " are")
            + " marked as not converged. "
            + (place.isEmpty() ? "" : "At " + place + ": ")
            + first.note());
  }
}
