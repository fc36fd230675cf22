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
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Measurement;
import org.onsager.app.sweep.Grid;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.BayesEquations;
import org.onsager.theory.Forecast;
import org.onsager.theory.Planner;
import org.onsager.theory.ReplicaEquations;
import org.onsager.theory.StateEvolution;

/**
 * A setting on a grid of α and λ: what theory and simulation have in common.
 *
 * @param lambda empty for the best at each α
 * @param trace the number of iterations to report; empty for the optimum alone
 * @param bayes whether the posterior mean takes the place of the loss, the penalty and λ
 * @param fields whether the rows hold the fixed point's own numbers
 */
record Study(
    Setting setting,
    Grid alpha,
    Optional<Grid> lambda,
    Spec solver,
    OptionalInt trace,
    boolean bayes,
    boolean fields) {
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

  BayesEquations posterior() {
    return new BayesEquations(setting.ensemble(), setting.teacher(), setting.prior());
  }

  PlacedForecast predict(Place place) {
    ReplicaEquations equations = new ReplicaEquations(setting);
    Forecast forecast =
        bayes
            ? posterior().solve(place.alpha())
            : place.lambda().isPresent()
                ? equations.solve(place.alpha(), place.lambda().getAsDouble())
                : new Planner(equations).bestLambda(place.alpha());
    if (trace.isPresent() && forecast.lambda() == ReplicaEquations.VANISHING) {
      // An iteration needs a penalty, so a slight one stands in for a best that vanishes.
      forecast = equations.solve(place.alpha(), 1e-6);
    }
    return PlacedForecast.of(forecast, OptionalDouble.of(place.alpha()), place.lambda());
  }

  /**
   * The theory of the traced iteration, at an α and a λ.
   *
   * @throws InvalidInputException if the solver has none
   */
  BiFunction<Double, Double, List<Observables>> evolution(Context context, int iterations) {
    if (bayes) {
      return (ratio, strength) -> posterior().trajectory(ratio, iterations);
    }
    StateEvolution evolution = evolution(context);
    return (ratio, strength) -> evolution.trajectory(setting, ratio, strength, iterations);
  }

  /** A solver's parameters are its own to check; an evolution with no solver takes them itself. */
  StateEvolution evolution(Context context) {
    return context.create(
        StateEvolution.KIND,
        context.catalogue().has(Solver.KIND, solver.name())
            ? Spec.of(context.create(Solver.KIND, solver).spec().name())
            : solver);
  }

  /** A name for each place, once the ensemble and the teacher have accepted every α. */
  List<String> names(String prefix) {
    if (bayes) {
      var unusedEquations = posterior();
    }
    for (double ratio : alpha.values()) {
      double gain = setting.ensemble().spectrum(ratio).gain();
      var unused = setting.teacher().outcomes(gain * setting.prior().secondMoment());
      if (bayes && setting.teacher().clusters().isPresent()) {
        var unusedForecast = posterior().solve(ratio);
        trace.ifPresent(steps -> posterior().trajectory(ratio, 1));
      }
    }
    String stem =
        prefix
            + (trace.isPresent() ? " iterations=" + trace.getAsInt() : "")
            + (fields ? " fields" : "")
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
    trace.ifPresent(steps -> inputs.add(new Curve.Input("iteration", false, steps)));
    int grids = inputs.size();
    if (alpha.size() > 1) {
      inputs.add(Curve.Input.of("alpha", alpha));
    }
    lambda
        .filter(grid -> grid.size() > 1)
        .ifPresent(
            grid ->
                inputs.add(
                    grid.size() > alpha.size() ? grids : inputs.size(),
                    Curve.Input.of("lambda", grid)));
    return inputs;
  }

  /** The keys that say where a row belongs. */
  List<String> placeColumns() {
    return trace.isPresent() ? List.of("alpha", "lambda", "iteration") : List.of("alpha", "lambda");
  }

  List<String> boundaryColumns() {
    return setting.teacher().clusters().isPresent() ? Measurement.BOUNDARY : List.of();
  }

  List<String> fieldColumns() {
    return fields ? PlacedForecast.FIELDS : List.of();
  }

  /** The settings, by the names of their flags. */
  Map<String, String> fixed() {
    Map<String, String> fixed =
        new LinkedHashMap<>(bayes ? Map.of("estimator", "bayes") : Map.of());
    fixed.putAll(describe(setting));
    fixed.keySet().removeAll(bayes ? List.of("loss", "penalty") : List.of());
    return fixed;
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

  List<String> notices() {
    return Caveats.of(setting, bayes);
  }
}
