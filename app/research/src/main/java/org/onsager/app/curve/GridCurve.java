package org.onsager.app.curve;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.curve.Curve.Input;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.curve.Curve.Work;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;

/** One curve for each value of some plugins' parameters, which become keys such as loss.delta. */
public final class GridCurve {
  /** Each combination builds and checks a curve before any work starts. */
  private static final int MAX_COMBINATIONS = 2500;

  private record Variant(Map<String, Double> cells, Curve curve) {
    Row marked(Row row) {
      Map<String, Object> all = new LinkedHashMap<>(cells);
      all.putAll(row.cells());
      return new Row(all);
    }

    Stream<String> points() {
      return curve.points().stream().map(name -> name + " " + cells);
    }

    /** Its own rows among these, completed. */
    Stream<Row> completed(List<Row> rows) {
      List<Row> own =
          rows.stream()
              .filter(row -> row.cells().entrySet().containsAll(cells.entrySet()))
              .toList();
      return curve.completion().apply(own).stream();
    }
  }

  private final Map<String, SpecGrid> grids;
  private final List<Variant> variants;
  private final int pointsEach;

  private GridCurve(Map<String, SpecGrid> grids, List<Variant> variants) {
    this.grids = grids;
    this.variants = variants;
    this.pointsEach = variants.get(0).curve().points().size();
  }

  /**
   * The curves over every combination of values, or as they are if there is no grid.
   *
   * @param given the specifications, by the names of their flags
   * @param curves makes the same sorts of curve for any one choice of specifications
   */
  public static List<Curve> of(
      Map<String, SpecGrid> given, Function<Map<String, Spec>, List<Curve>> curves) {
    Map<String, SpecGrid> grids = new LinkedHashMap<>(given);
    grids.values().removeIf(grid -> grid.grids().isEmpty());
    if (grids.isEmpty()) {
      return curves.apply(Map.of());
    }
    double count = grids.values().stream().mapToDouble(SpecGrid::size).reduce(1, (a, b) -> a * b);
    if (count > MAX_COMBINATIONS) {
      throw InvalidInputException.of(
          "The parameters' grids have more than %s combinations. Use coarser ones.",
          MAX_COMBINATIONS);
    }
    List<List<Variant>> sorts = new ArrayList<>();
    List<String> flags = List.copyOf(grids.keySet());
    for (List<Spec> specs :
        Lists.cartesianProduct(grids.values().stream().map(SpecGrid::specs).toList())) {
      Map<String, Spec> choice = new HashMap<>();
      IntStream.range(0, flags.size()).forEach(k -> choice.put(flags.get(k), specs.get(k)));
      List<Curve> made = curves.apply(choice);
      for (int k = 0; k < made.size(); k++) {
        if (sorts.size() == k) {
          Grid.requireWithinLimit(
              count
                  * made.get(k).outline().inputs().stream()
                      .mapToDouble(Input::size)
                      .reduce(1, (a, b) -> a * b));
          sorts.add(new ArrayList<>());
        }
        sorts.get(k).add(new Variant(cells(grids, choice), made.get(k)));
      }
    }
    return sorts.stream().map(variants -> new GridCurve(grids, variants).curve()).toList();
  }

  private Curve curve() {
    List<String> points = variants.stream().flatMap(Variant::points).toList();
    return new Curve(outline(), points, this::compute, this::complete);
  }

  private static Map<String, Double> cells(Map<String, SpecGrid> grids, Map<String, Spec> choice) {
    Map<String, Double> cells = new LinkedHashMap<>();
    grids.forEach(
        (flag, grid) -> {
          Map<String, String> values = Objects.requireNonNull(choice.get(flag)).arguments();
          grid.grids()
              .keySet()
              .forEach(
                  name ->
                      cells.put(flag + "." + name, Double.valueOf(values.getOrDefault(name, ""))));
        });
    return cells;
  }

  /** The longest grid is drawn across, unless there is an iteration. */
  private Outline outline() {
    Outline inner = variants.get(0).curve().outline();
    Map<String, String> fixed = new LinkedHashMap<>(inner.fixed());
    List<Input> inputs = new ArrayList<>(inner.inputs());
    grids.forEach(
        (flag, grid) -> {
          fixed.replace(flag, grid.spec().toString());
          grid.grids().forEach((name, values) -> inputs.add(Input.of(flag + "." + name, values)));
        });
    inputs.sort(
        Comparator.comparingInt(
            input ->
                input.key().equals("iteration") && input.size() > 1
                    ? Integer.MIN_VALUE
                    : -input.size()));
    Set<String> keys = variants.get(0).cells().keySet();
    return new Outline(
        inner.method(),
        inner.mark(),
        fixed,
        Stream.concat(keys.stream(), inner.columns().stream()).toList(),
        Stream.concat(keys.stream(), inner.drawable().stream()).toList(),
        inputs,
        inner.output(),
        variants.stream()
            .flatMap(variant -> variant.curve().outline().notices().stream())
            .distinct()
            .toList());
  }

  private void compute(Work work) {
    Map<Integer, List<Integer>> byVariant = new TreeMap<>();
    for (int index : work.indices()) {
      byVariant.computeIfAbsent(index / pointsEach, k -> new ArrayList<>()).add(index % pointsEach);
    }
    int done = 0;
    for (Map.Entry<Integer, List<Integer>> own : byVariant.entrySet()) {
      Variant variant = variants.get(own.getKey());
      int first = own.getKey() * pointsEach;
      int count = own.getValue().size();
      int before = done;
      variant
          .curve()
          .compute(
              own.getValue(),
              (index, rows) ->
                  work.finished()
                      .accept(first + index, rows.stream().map(variant::marked).toList()),
              share -> work.progress().accept((before + share * count) / work.indices().size()));
      done += count;
    }
  }

  private List<Row> complete(List<Row> rows) {
    return variants.stream().flatMap(variant -> variant.completed(rows)).toList();
  }
}
