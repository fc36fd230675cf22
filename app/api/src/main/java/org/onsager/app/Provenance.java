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
import org.onsager.app.io.Options;
import org.onsager.app.result.Select;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;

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
            outcome.request().find(Options.WEIGHTS),
            outcome.request().find(Options.COUNTS),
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
                              .or(() -> request.find(Options.FOLD_COLUMN)))),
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
    if (outcome.choice() instanceof Choice.Additive) {
      return new Additive(outcome.options(), outcome.hasIntercept(), control.seed());
    }
    return new Multiclass(outcome.classes().values().stream().map(Provenance::settings).toList());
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
      ClassWeights classWeights) {}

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
      implements Settings {}

  /**
   * The settings of an additive fit.
   *
   * @param options those that shape its terms, as the command line names and writes them
   */
  public record Additive(
      Map<String, String> options, @Override boolean intercept, @Override long seed)
      implements Settings {
    /** Copies the options. */
    public Additive {
      options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** NaN, since each term has a strength of its own. */
    @Override
    public double lambda() {
      return Double.NaN;
    }

    @Override
    public boolean standardize() {
      return true;
    }
  }
}
