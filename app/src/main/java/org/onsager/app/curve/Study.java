package org.onsager.app.curve;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.sweep.Grid;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Setting;

/**
 * A setting on a grid of α and λ: what theory and simulation have in common.
 *
 * @param lambda empty for the best at each α
 * @param trace the number of iterations to report; empty for the optimum alone
 */
record Study(Setting setting, Grid alpha, Optional<Grid> lambda, Spec solver, OptionalInt trace) {
  /** A point of the grid; an empty λ is the best one. */
  record Place(double alpha, OptionalDouble lambda) {}

  Study {
    Grid.requireWithinLimit(
        (double) alpha.size() * lambda.map(Grid::size).orElse(1) * trace.orElse(1));
  }

  /** Each α with each λ in turn. */
  List<Place> places() {
    return alpha.values().stream()
        .flatMap(ratio -> choices(lambda).stream().map(strength -> new Place(ratio, strength)))
        .toList();
  }

  static List<OptionalDouble> choices(Optional<Grid> lambda) {
    return lambda
        .map(grid -> grid.values().stream().map(OptionalDouble::of).toList())
        .orElse(List.of(OptionalDouble.empty()));
  }

  /** A name for each place, once the ensemble and the teacher have accepted every α. */
  List<String> names(String prefix) {
    for (double ratio : alpha.values()) {
      double gain = setting.ensemble().spectrum(ratio).gain();
      var unused = setting.teacher().outcomes(gain * setting.prior().secondMoment());
    }
    String stem =
        prefix
            + (trace.isPresent() ? " iterations=" + trace.getAsInt() : "")
            + contentOfFiles(setting);
    return places().stream()
        .map(
            place ->
                stem + " alpha=" + Numbers.exact(place.alpha()) + " lambda=" + name(place.lambda()))
        .toList();
  }

  /** A hash, since the values may be many. */
  static String name(Checkpoints stages) {
    String text = stages.filter() + " " + stages.values().stream().map(Numbers::exact).toList();
    return "stages=" + UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  static String name(OptionalDouble lambda) {
    return lambda.isPresent() ? Numbers.exact(lambda.getAsDouble()) : "best";
  }

  /**
   * A specification that names a file does not change with it, so a hash of the content is added.
   */
  static String contentOfFiles(Setting setting) {
    return Stream.<Plugin>of(
            setting.loss(),
            setting.penalty(),
            setting.ensemble(),
            setting.teacher(),
            setting.prior())
        .filter(plugin -> !plugin.standaloneSpec().equals(plugin.spec()))
        .map(plugin -> plugin.standaloneSpec().toString().getBytes(StandardCharsets.UTF_8))
        .map(bytes -> " content=" + UUID.nameUUIDFromBytes(bytes))
        .collect(Collectors.joining());
  }

  /** The iteration first, and then the longer grid. */
  List<Curve.Input> inputs() {
    List<Curve.Input> inputs = new ArrayList<>();
    trace.ifPresent(steps -> inputs.add(new Curve.Input("iteration", false)));
    int grids = inputs.size();
    if (alpha.size() > 1) {
      inputs.add(new Curve.Input("alpha", alpha.logarithmic()));
    }
    lambda
        .filter(grid -> grid.size() > 1)
        .ifPresent(
            grid ->
                inputs.add(
                    grid.size() > alpha.size() ? grids : inputs.size(),
                    new Curve.Input("lambda", grid.logarithmic())));
    return inputs;
  }

  /** The keys that say where a row belongs. */
  List<String> placeColumns() {
    return trace.isPresent() ? List.of("alpha", "lambda", "iteration") : List.of("alpha", "lambda");
  }

  static Map<String, String> describe(Setting setting) {
    Map<String, String> specs = new LinkedHashMap<>();
    specs.put("loss", setting.loss().spec().toString());
    specs.put("penalty", setting.penalty().spec().toString());
    specs.put("ensemble", setting.ensemble().spec().toString());
    specs.put("teacher", setting.teacher().spec().toString());
    specs.put("prior", setting.prior().spec().toString());
    return specs;
  }

  static List<String> notices(Setting setting) {
    return setting.ensemble().isRotationallyInvariant()
        ? List.of()
        : List.of(
            "The ensemble '"
                + setting.ensemble().spec()
                + "' is not rotationally invariant. The theory describes an invariant one with the"
                + " same spectrum, and a simulation shows whether that carries over.");
  }
}
