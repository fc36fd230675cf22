package org.onsager.app.experiment;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;

/** The keys that name a filter and its stages. */
final class FilterKeys {
  /** Whether the step is 1/sup‖Φ‖², and not 0.9/λ_max. */
  static final Key<Boolean> STEP = Key.choice("step", Map.of("default", false, "sup", true));

  private static final Key<Grid> ITERATIONS = Key.grid("iterations");
  private static final Key<Grid> LAMBDA = Key.grid("lambda");

  private final Key<SpectralFilter> filter;

  FilterKeys(Context context) {
    this.filter = Key.plugin(SpectralFilter.KIND, context);
  }

  /** These keys, and then the others. */
  List<Key<?>> with(List<Key<?>> others) {
    return Stream.concat(Stream.of(filter, ITERATIONS, LAMBDA), others.stream()).toList();
  }

  SpectralFilter filter(Settings settings) {
    return settings
        .get(filter)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "'filter' is missing. Name one, such as \"gradient-descent\"."));
  }

  /** Both grids may be inherited, for filters of both sorts. Each takes its own. */
  Checkpoints stages(Settings settings) {
    SpectralFilter chosen = filter(settings);
    return chosen instanceof IterativeFilter
        ? Checkpoints.of(chosen, settings.get(ITERATIONS), Optional.empty())
        : Checkpoints.of(chosen, Optional.empty(), settings.get(LAMBDA));
  }
}
