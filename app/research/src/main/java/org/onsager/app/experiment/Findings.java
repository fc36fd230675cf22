package org.onsager.app.experiment;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.curve.Agreement;
import org.onsager.app.curve.Computed;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.Projection;
import org.onsager.app.sweep.Progress;
import org.onsager.app.sweep.Row;

/** An experiment with all its points computed. */
public final class Findings {
  /** One curve's rows, and where in the figure they belong. */
  record Part(String panel, String series, Computed computed) {
    String name() {
      return Stream.of(panel, series)
          .filter(text -> !text.isEmpty())
          .map(text -> text + ": ")
          .collect(Collectors.joining());
    }
  }

  private final List<Part> parts = new ArrayList<>();
  private final Figure figure;
  private final int reused;

  private Findings(ExperimentSpec design, ResultFile saved, int reused) {
    List<Panel> panels = new ArrayList<>();
    for (ExperimentSpec.Plot plot : design.plots()) {
      List<Series> series = new ArrayList<>();
      for (ExperimentSpec.Entry entry : plot.entries()) {
        List<Computed> curves = entry.curves().stream().map(curve -> load(curve, saved)).toList();
        curves.forEach(curve -> parts.add(new Part(plot.title(), entry.label(), curve)));
        series.addAll(plot.projection().series(entry.legend(), curves));
      }
      panels.add(new Panel(plot.heading(), plot.x(), plot.y(), series));
    }
    String caption = Projection.caption(parts.stream().map(Part::computed).toList(), panels);
    this.figure = new Figure(design.title(), design.caption().orElse(caption), panels, true);
    this.reused = reused;
  }

  /** Computes and saves the points that are not saved yet; one that curves share, only once. */
  public static Findings gather(ExperimentSpec design, ResultFile saved, Progress progress) {
    Set<String> pending = new HashSet<>();
    design.curves().forEach(curve -> pending.addAll(curve.points()));
    int total = pending.size();
    pending.removeIf(point -> saved.find(point).isPresent());
    int reused = total - pending.size();
    progress.reached(reused, total);
    for (Curve curve : design.curves()) {
      List<String> points = curve.points();
      Set<String> claimed = new HashSet<>();
      List<Integer> missing =
          IntStream.range(0, points.size())
              .filter(i -> pending.contains(points.get(i)) && claimed.add(points.get(i)))
              .boxed()
              .toList();
      int before = total - pending.size();
      curve.compute(
          missing,
          (index, rows) -> saved.save(points.get(index), rows),
          share -> progress.reached(before + share * missing.size(), total));
      pending.removeAll(claimed);
    }
    return new Findings(design, saved, reused);
  }

  private static Computed load(Curve curve, ResultFile saved) {
    return Computed.of(
        curve, curve.points().stream().map(point -> saved.find(point).orElseThrow()));
  }

  /** How many points an earlier run had finished. */
  public int reused() {
    return reused;
  }

  Figure figure() {
    return figure;
  }

  List<Part> parts() {
    return parts;
  }

  public List<String> notices() {
    return Stream.concat(
            outlines().flatMap(outline -> outline.notices().stream()).distinct(),
            parts.stream()
                .flatMap(
                    part ->
                        Agreement.notice(part.computed().rows())
                            .map(text -> part.name() + text)
                            .stream()))
        .toList();
  }

  /** A sentence or two for each curve that has unconverged rows. */
  public List<String> failures() {
    return parts.stream()
        .flatMap(part -> part.computed().failure().map(text -> part.name() + text).stream())
        .toList();
  }

  public List<String> columns() {
    Set<String> columns = new LinkedHashSet<>(List.of("panel", "series", "method"));
    outlines().forEach(outline -> columns.addAll(outline.fixed().keySet()));
    outlines().forEach(outline -> columns.addAll(outline.columns()));
    return List.copyOf(columns);
  }

  public List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (Part part : parts) {
      for (Row row : part.computed().rows()) {
        Map<String, Object> cells = new LinkedHashMap<>();
        cells.put("panel", part.panel());
        cells.put("series", part.series());
        cells.put("method", part.computed().outline().method());
        cells.putAll(part.computed().outline().fixed());
        cells.putAll(row.cells());
        rows.add(new Row(cells));
      }
    }
    return rows;
  }

  private Stream<Curve.Outline> outlines() {
    return parts.stream().map(part -> part.computed().outline());
  }
}
