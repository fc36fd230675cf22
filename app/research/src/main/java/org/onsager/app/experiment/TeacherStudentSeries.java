package org.onsager.app.experiment;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.ExactRiskCurve;
import org.onsager.app.curve.Request;
import org.onsager.app.curve.SimulatedCurve;
import org.onsager.app.curve.TheoryCurve;
import org.onsager.app.curve.Trials;
import org.onsager.app.sweep.Goal;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Teacher;

/** The theory's line for a setting, the simulation's points, or both. */
final class TeacherStudentSeries {
  private static final Key<Grid> ALPHA = Key.grid("alpha");
  private static final Key<Optional<Grid>> LAMBDA = Key.gridOrBest("lambda");
  private static final Key<Goal> SOLVE_FOR = Key.text("solve-for").map(Goal::parse);
  private static final Key<Boolean> TRACE = Key.flag("trace");
  private static final Key<Boolean> BAYES =
      Key.choice("estimator", Map.of("convex", false, "bayes", true));
  private static final Key<Boolean> FIELDS = Key.flag("fields");
  private static final Key<Boolean> RATE = Key.flag("rate");
  private static final Key<Optional<Grid>> ITERATIONS = Key.gridOrBest("iterations");

  private static final Key<Boolean> THEORY = Key.flag("theory");
  private static final Key<Boolean> SIMULATE = Key.flag("simulate");
  private static final Key<Grid> SIMULATE_ALPHA = Key.grid("simulate-alpha");
  private static final Key<Optional<Grid>> SIMULATE_LAMBDA = Key.gridOrBest("simulate-lambda");

  private static final Key<Optional<Grid>> SIMULATE_ITERATIONS =
      Key.gridOrBest("simulate-iterations");

  private static final Key<Grid> SAMPLES = Key.grid("samples");
  private static final Key<Boolean> BEST_STOP =
      Key.choice("stop", Map.of("a-priori", false, "best", true));

  private final Context context;
  private final Map<Kind<?>, Key<? extends Plugin>> plugins = new LinkedHashMap<>();
  private final Key<Solver> solver;

  TeacherStudentSeries(Context context) {
    this.context = context;
    this.solver = Key.plugin(Solver.KIND, context);
    Request.KINDS.forEach(kind -> plugins.put(kind, Key.plugin(kind, context)));
  }

  SeriesKind kind() {
    List<Key<?>> keys = new ArrayList<>(List.of(BAYES));
    keys.addAll(plugins.values());
    keys.addAll(List.of(ALPHA, LAMBDA, SOLVE_FOR, TRACE, FIELDS, RATE, ITERATIONS, solver));
    keys.addAll(List.of(Key.SIZE, Key.TRIALS, Key.SEED, THEORY, SIMULATE));
    keys.addAll(List.of(SIMULATE_ALPHA, SIMULATE_ITERATIONS, SIMULATE_LAMBDA));
    return new SeriesKind(keys, this::curves);
  }

  /** Ridge's exact excess risk under a source condition. */
  SeriesKind learningCurve() {
    List<Kind<?>> parts = List.of(Ensemble.KIND, Teacher.KIND, Prior.KIND);
    List<Key<?>> keys = new ArrayList<>(List.of(SAMPLES, Key.SIZE, BEST_STOP));
    parts.forEach(kind -> keys.add(Objects.requireNonNull(plugins.get(kind))));
    return SeriesKind.of(
        keys,
        settings -> {
          Request request = new Request();
          for (Kind<?> kind : parts) {
            settings
                .get(Objects.requireNonNull(plugins.get(kind)))
                .ifPresent(each -> request.plugins.put(kind, each));
          }
          return new ExactRiskCurve(
                  request,
                  settings.get(SAMPLES).orElseGet(() -> Grid.parse("100..1e6/25log")),
                  settings.get(Key.SIZE).orElse(100),
                  settings.isOn(BEST_STOP),
                  context)
              .curve();
        });
  }

  private List<Curve> curves(Settings settings) {
    List<Curve> curves = new ArrayList<>();
    if (settings.get(THEORY).orElse(true)) {
      curves.add(TheoryCurve.of(withOwnGrid(request(settings)), settings.get(SOLVE_FOR), context));
    }
    boolean implied =
        Stream.<Key<?>>of(
                RATE, Key.SIZE, Key.TRIALS, SIMULATE_ALPHA, SIMULATE_ITERATIONS, SIMULATE_LAMBDA)
            .anyMatch(key -> settings.get(key).isPresent());
    if (settings.get(SIMULATE).orElse(implied)) {
      curves.add(simulation(settings));
    }
    if (curves.isEmpty()) {
      throw new InvalidInputException(
          "With theory = false there is nothing to draw. Add simulate = true.");
    }
    return curves;
  }

  private Curve simulation(Settings settings) {
    if (settings.get(SOLVE_FOR).isPresent()) {
      throw new InvalidInputException("'solve-for' cannot be simulated. Add simulate = false.");
    }
    Request request = request(settings);
    request.alpha = settings.get(SIMULATE_ALPHA, ALPHA).orElse(null);
    request.lambda = settings.get(SIMULATE_LAMBDA, LAMBDA).flatMap(grid -> grid).orElse(null);
    if (request.has(SpectralFilter.KIND)) {
      settings.get(SIMULATE_ITERATIONS, ITERATIONS).ifPresent(times -> stopAt(times, request));
    }
    request.rate = settings.isOn(RATE);
    Trials trials =
        new Trials(
            settings.get(Key.TRIALS).orElse(Trials.USUAL.count()),
            settings.get(Key.SIZE).orElse(Trials.USUAL.size()),
            settings.get(Key.SEED).orElse(Trials.USUAL.seed()));
    return SimulatedCurve.of(withOwnGrid(request), trials, context);
  }

  /**
   * Both grids may be inherited, for filters of both sorts. Each takes its own, and the posterior
   * mean no student at all.
   */
  private static Request withOwnGrid(Request request) {
    Plugin filter = request.plugins.get(SpectralFilter.KIND);
    if (request.bayes) {
      if (!request.has(Teacher.KIND)) {
        throw new InvalidInputException(
            "The estimator 'bayes' has no loss from which to guess the teacher. Add 'teacher'.");
      }
      request.plugins.remove(Loss.KIND);
      request.plugins.remove(Regularizer.KIND);
      request.lambda = null;
    } else if (filter instanceof IterativeFilter) {
      request.lambda = null;
    } else if (filter instanceof DirectFilter) {
      request.iterations = null;
      request.bestIterations = false;
    }
    return request;
  }

  private Request request(Settings settings) {
    Request request = new Request();
    request.bayes = settings.isOn(BAYES);
    request.fields = settings.isOn(FIELDS);
    plugins.forEach(
        (kind, key) -> settings.get(key).ifPresent(each -> request.plugins.put(kind, each)));
    request.alpha = settings.get(ALPHA).orElse(null);
    request.lambda = settings.get(LAMBDA).flatMap(grid -> grid).orElse(null);
    request.solver = settings.get(solver).map(Solver::spec).orElse(null);
    request.trace = settings.isOn(TRACE);
    // A series may switch off an inherited trace, and then also inherits its length.
    if (request.has(SpectralFilter.KIND) || settings.get(TRACE).orElse(true)) {
      settings.get(ITERATIONS).ifPresent(times -> stopAt(times, request));
    }
    return request;
  }

  private static void stopAt(Optional<Grid> times, Request request) {
    request.iterations = times.orElse(null);
    request.bestIterations = times.isEmpty();
  }
}
