package org.onsager.app.fit;

import java.util.List;
import java.util.Map;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;

/**
 * Expands a specification with grids as values, such as {@code elastic-net:l1-ratio=0.1..0.9/5}.
 */
public final class SpecGrid {
  /** Each combination costs a whole path. */
  private static final int LIMIT = 100;

  private SpecGrid() {}

  /** A plugin for each combination of values; just one if there is no grid. */
  public static <T extends Plugin> List<T> create(Kind<T> kind, Spec spec, Context context) {
    try {
      // A parameter may itself be a list of numbers, or a file's name.
      return List.of(context.create(kind, spec));
    } catch (InvalidInputException e) {
      if (spec.arguments().values().stream().noneMatch(SpecGrid::isGrid)) {
        throw e;
      }
      return expand(spec).stream().map(each -> context.create(kind, each)).toList();
    }
  }

  private static boolean isGrid(String value) {
    return value.contains(",") || value.contains("..");
  }

  private static List<Spec> expand(Spec spec) {
    List<Spec> specs = List.of(spec);
    for (Map.Entry<String, String> argument : spec.arguments().entrySet()) {
      if (isGrid(argument.getValue())) {
        List<String> values =
            Grid.parse(argument.getValue()).values().stream()
                .distinct()
                .map(Numbers::exact)
                .toList();
        if (specs.size() * values.size() > LIMIT) {
          throw new InvalidInputException(
              "'"
                  + spec
                  + "' has more than "
                  + LIMIT
                  + " combinations of values to tune. Use a coarser grid.");
        }
        specs =
            specs.stream()
                .flatMap(each -> values.stream().map(value -> each.with(argument.getKey(), value)))
                .toList();
      }
    }
    return specs;
  }
}
