package org.onsager.app;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.FitRequest;
import org.onsager.app.fit.Grouping;
import org.onsager.app.io.Build;
import org.onsager.app.model.FittedModel;
import org.onsager.app.report.FitDescription;
import org.onsager.app.result.Select;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * How a model came about.
 *
 * @param version of Onsager
 */
public record Provenance(String version, Data data, Settings settings) {
  static Provenance of(FitOutcome outcome) {
    return new Provenance(
        Build.version(),
        new Data(
            outcome.fileName(),
            outcome.data().sha256(),
            outcome.data().rows(),
            outcome.request().roles().weights(),
            outcome.request().roles().counts(),
            outcome.request().classWeights()),
        settings(outcome));
  }

  private static Settings settings(FitOutcome outcome) {
    FitRequest request = outcome.request();
    Control control = request.control();
    if (outcome.choice() instanceof Choice.Penalized choice) {
      return new Penalized(
          choice.penalty(),
          choice.fit().lambda(),
          choice
              .tuning()
              .map(
                  tuning ->
                      new Tuning(
                          tuning.tuner(),
                          tuning.method(),
                          tuning.risk().metric(),
                          tuning.select(),
                          choice.path().points().size(),
                          tuning.penalties(),
                          tuning.folds(),
                          outcome
                              .findings()
                              .grouping()
                              .filter(found -> found.kind() == Grouping.Kind.GROUPS)
                              .map(Grouping::column)
                              .or(request.roles()::folds))),
          choice.solver(),
          request.standardize(),
          outcome.hasIntercept(),
          choice.unpenalized(),
          control.tolerance(),
          control.maxIterations(),
          control.seed(),
          outcome.options());
    }
    if (outcome.choice() instanceof Choice.Filtered choice) {
      FilterFit fit = choice.fit();
      return new Filtered(
          choice.filter().spec(),
          choice.stop(),
          choice.iterates() ? OptionalInt.of(fit.last().index()) : OptionalInt.empty(),
          fit.last().lambda(),
          choice.iterates() ? OptionalDouble.of(fit.step()) : OptionalDouble.empty(),
          request.standardize(),
          request.intercept(),
          control.seed());
    }
    return new Multiclass(outcome.classes().values().stream().map(Provenance::settings).toList());
  }

  /** As a section of the model file. */
  JsonObject json() {
    return new JsonObject()
        .with("onsager", version)
        .with("data", data.json())
        .with("settings", json(settings));
  }

  private static JsonObject json(Settings settings) {
    if (settings instanceof Multiclass all) {
      return new JsonObject()
          .with("classes", all.classes().stream().map(Provenance::json).toList());
    }
    return settings instanceof Filtered filtered ? filtered.json() : ((Penalized) settings).json();
  }

  static Provenance read(JsonValue json) {
    json.withKeys("onsager", "data", "settings");
    JsonValue settings = json.get("settings");
    return new Provenance(
        json.get("onsager").text(),
        Data.read(json.get("data")),
        settings.keys().contains("classes")
            ? new Multiclass(
                settings.withKeys("classes").get("classes").list(Provenance::readSettings))
            : readSettings(settings));
  }

  private static Spec spec(JsonValue json) {
    return Spec.parse(json.text());
  }

  private static Settings readSettings(JsonValue json) {
    return json.keys().contains("filter") ? Filtered.read(json) : Penalized.read(json);
  }

  /**
   * The training data. Samples in memory, and tables on a cluster, have neither file nor hash.
   *
   * @param file its name, without the folder
   * @param sha256 of the file as stored
   * @param rows how many were fitted, each as often as its count says
   * @param weights the column of row weights
   * @param counts the column that says how many rows each stands for
   */
  public record Data(
      Optional<String> file,
      Optional<String> sha256,
      long rows,
      Optional<String> weights,
      Optional<String> counts,
      ClassWeights classWeights) {
    Map<String, String> describe(FittedModel model) {
      return FitDescription.data(model, rows, weights, counts, classWeights);
    }

    private JsonObject json() {
      return new JsonObject()
          .with("file", file)
          .with("sha256", sha256)
          .with("rows", rows)
          .with("weights", weights)
          .withAny("counts", counts)
          .withAny(
              "classWeights", Optional.of(classWeights).filter(kind -> kind != ClassWeights.NONE));
    }

    private static Data read(JsonValue json) {
      json.withKeys("file", "sha256", "rows", "weights", "counts", "classWeights");
      json.get("rows").require(json.get("rows").whole() >= 1, "1 or more");
      return new Data(
          json.get("file").optionalText(),
          json.get("sha256").optionalText(),
          json.get("rows").whole(),
          json.get("weights").optionalText(),
          json.find("counts").map(JsonValue::text),
          json.find("classWeights")
              .map(kind -> kind.oneOf(ClassWeights.values()))
              .orElse(ClassWeights.NONE));
    }
  }

  /** What was asked of {@link Fitting}, with its defaults and choices filled in. */
  public sealed interface Settings {
    /** The strength of the penalty, or what a filter's stop amounts to. */
    double lambda();

    /** Whether the columns were scaled to unit variance. */
    boolean standardize();

    /** Whether a constant was fitted. */
    boolean intercept();

    /** The seed of every random choice. */
    long seed();
  }

  /**
   * How λ was chosen, or its risk estimated.
   *
   * @param tuner the one that was asked for
   * @param method the one that made the estimates
   * @param lambdas how many values the path had
   * @param penalties those that were compared
   * @param folds empty if no rows were held out
   */
  public record Tuning(
      Spec tuner,
      Spec method,
      Metric metric,
      Select select,
      int lambdas,
      List<Spec> penalties,
      OptionalInt folds,
      Optional<String> foldColumn) {
    /** Copies the penalties. */
    public Tuning {
      penalties = List.copyOf(penalties);
    }

    private JsonObject json() {
      return new JsonObject()
          .with("tuner", tuner)
          .with("method", method)
          .with("metric", metric)
          .with("select", select)
          .with("lambdas", lambdas)
          .with("penalties", penalties)
          .with("folds", folds)
          .with("foldColumn", foldColumn);
    }

    private static Tuning read(JsonValue json) {
      json.withKeys(
          "tuner", "method", "metric", "select", "lambdas", "penalties", "folds", "foldColumn");
      return new Tuning(
          spec(json.get("tuner")),
          spec(json.get("method")),
          json.get("metric").oneOf(Metric.values()),
          json.get("select").oneOf(Select.values()),
          json.get("lambdas").whole(1, Integer.MAX_VALUE),
          json.get("penalties").list(Provenance::spec),
          json.get("folds").optionalWhole(1),
          json.get("foldColumn").optionalText());
    }
  }

  /** The settings of each class's fit against the rest, which differ only in what was tuned. */
  public record Multiclass(List<Settings> classes) implements Settings {
    /** Copies the list. */
    public Multiclass {
      classes = List.copyOf(classes);
    }

    /** There is none for all classes: this always throws. */
    @Override
    public double lambda() {
      throw new IllegalStateException(
          "A multiclass fit has a lambda for each class. Take them from classes(), as in"
              + " result.classes().get(label).lambda().");
    }

    @Override
    public boolean standardize() {
      return classes.get(0).standardize();
    }

    @Override
    public boolean intercept() {
      return classes.get(0).intercept();
    }

    @Override
    public long seed() {
      return classes.get(0).seed();
    }
  }

  /**
   * The settings of a penalised fit.
   *
   * @param tuning empty if λ was given and no risk was estimated
   * @param options any penalty factors, bounds, groups, relaxation and adaptive factors, as the
   *     command line names and writes them
   */
  public record Penalized(
      Spec penalty,
      double lambda,
      Optional<Tuning> tuning,
      Spec solver,
      boolean standardize,
      boolean intercept,
      List<String> unpenalized,
      double tolerance,
      OptionalInt maxIterations,
      long seed,
      Map<String, String> options)
      implements Settings {
    /** Copies the unpenalised columns and the options. */
    public Penalized {
      unpenalized = List.copyOf(unpenalized);
      options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    private JsonObject json() {
      return new JsonObject()
          .with("penalty", penalty)
          .with("lambda", lambda)
          .withAny("tuning", tuning.map(Tuning::json))
          .with("solver", solver)
          .with("standardize", standardize)
          .with("intercept", intercept)
          .with("unpenalized", unpenalized)
          .with("tolerance", tolerance)
          .with("maxIterations", maxIterations)
          .with("seed", seed)
          .withAny("options", Optional.of(options).filter(given -> !given.isEmpty()));
    }

    private static Penalized read(JsonValue json) {
      json.withKeys(
          "penalty",
          "lambda",
          "tuning",
          "solver",
          "standardize",
          "intercept",
          "unpenalized",
          "tolerance",
          "maxIterations",
          "seed",
          "options");
      Map<String, String> options = new LinkedHashMap<>();
      json.find("options")
          .ifPresent(given -> given.keys().forEach(key -> options.put(key, given.get(key).text())));
      return new Penalized(
          spec(json.get("penalty")),
          json.get("lambda").number(),
          json.find("tuning").map(Tuning::read),
          spec(json.get("solver")),
          json.get("standardize").flag(),
          json.get("intercept").flag(),
          json.get("unpenalized").list(JsonValue::text),
          json.get("tolerance").number(),
          json.get("maxIterations").optionalWhole(1),
          json.get("seed").whole(),
          options);
    }
  }

  /**
   * The settings of a fit by a spectral filter.
   *
   * @param stop empty if the iterations or λ were given
   * @param iterations the stopping time; empty, like the step, for a filter in closed form
   * @param lambda what the stop amounts to; infinite for the constant model
   */
  public record Filtered(
      Spec filter,
      Optional<Spec> stop,
      OptionalInt iterations,
      double lambda,
      OptionalDouble step,
      boolean standardize,
      boolean intercept,
      long seed)
      implements Settings {
    private JsonObject json() {
      return new JsonObject()
          .with("filter", filter)
          .with("stop", stop)
          .with("iterations", iterations)
          .with("lambda", lambda)
          .with("step", step)
          .with("standardize", standardize)
          .with("intercept", intercept)
          .with("seed", seed);
    }

    private static Filtered read(JsonValue json) {
      json.withKeys(
          "filter", "stop", "iterations", "lambda", "step", "standardize", "intercept", "seed");
      return new Filtered(
          spec(json.get("filter")),
          json.get("stop").optional().map(Provenance::spec),
          json.get("iterations").optionalWhole(0),
          json.get("lambda").optional().map(JsonValue::number).orElse(Double.POSITIVE_INFINITY),
          json.get("step").optional().stream().mapToDouble(JsonValue::number).findFirst(),
          json.get("standardize").flag(),
          json.get("intercept").flag(),
          json.get("seed").whole());
    }
  }
}
