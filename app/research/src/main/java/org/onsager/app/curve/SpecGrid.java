package org.onsager.app.curve;

import com.google.common.collect.Lists;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/**
 * A specification that may have grids as values, such as {@code elastic-net:l1-ratio=0.1..0.9/5}.
 *
 * @param grids by the names of their parameters
 */
public record SpecGrid(Spec spec, Map<String, Grid> grids) {
  /** In a fit, each combination costs a whole path. */
  private static final int MAX_TUNED = 100;

  /** Finds the grids. A list of numbers or a file's name is none. */
  public static <T extends Plugin> SpecGrid of(Kind<T> kind, Spec spec, Context context) {
    Map<String, Grid> grids = new LinkedHashMap<>();
    for (Parameter<?> parameter : context.catalogue().provider(kind, spec.name()).parameters()) {
      String value = spec.arguments().getOrDefault(parameter.name(), "");
      if (parameter.takesOneNumber() && (value.contains(",") || value.contains(".."))) {
        Grid grid = Grid.parse(value);
        grids.put(
            parameter.name(),
            new Grid(grid.values().stream().distinct().toList(), grid.logarithmic()));
      }
    }
    return new SpecGrid(spec, grids);
  }

  /** A plugin to tune for each combination of values; just one if there is no grid. */
  public static <T extends Plugin> List<T> create(Kind<T> kind, Spec spec, Context context) {
    SpecGrid grid = of(kind, spec, context);
    if (grid.size() > MAX_TUNED) {
      throw InvalidInputException.of(
          "'%s' has more than %s combinations of values to tune. Use a coarser grid.",
          spec, MAX_TUNED);
    }
    return grid.specs().stream().map(each -> context.create(kind, each)).toList();
  }

  /** The number of combinations. */
  double size() {
    return grids.values().stream().mapToDouble(Grid::size).reduce(1, (a, b) -> a * b);
  }

  /** The first combination. */
  public Spec first() {
    return at(grids.values().stream().map(grid -> grid.values().get(0)).toList());
  }

  /** Every combination, with the last parameter changing fastest. */
  List<Spec> specs() {
    List<List<Double>> values = grids.values().stream().map(Grid::values).toList();
    return Lists.cartesianProduct(values).stream().map(this::at).toList();
  }

  private Spec at(List<Double> values) {
    Iterator<Double> next = values.iterator();
    Spec chosen = spec;
    for (String name : grids.keySet()) {
      chosen = chosen.with(name, Numbers.exact(next.next()));
    }
    return chosen;
  }
}
