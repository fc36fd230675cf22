package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.app.result.Select;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;

/**
 * How a model came about.
 *
 * @param version of Onsager
 */
public record Provenance(String version, Data data, Settings settings) {
  /**
   * The training data. Samples in memory, and tables on a cluster, have neither file nor hash.
   *
   * @param file its name, without the folder
   * @param sha256 of the file as stored
   * @param rows how many were fitted
   * @param weights the column of row weights
   */
  public record Data(
      Optional<String> file, Optional<String> sha256, long rows, Optional<String> weights) {}

  /** What was asked of {@link Fitting}, with its defaults and choices filled in. */
  public sealed interface Settings {
    double lambda();

    boolean standardize();

    boolean intercept();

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
    public Tuning {
      penalties = List.copyOf(penalties);
    }
  }

  /** The settings of each class's fit against the rest, which differ only in what was tuned. */
  public record Multiclass(List<Settings> classes) implements Settings {
    public Multiclass {
      classes = List.copyOf(classes);
    }

    /** There is none for all classes: this always throws. */
    @Override
    public double lambda() {
      throw new IllegalStateException("Each class has a lambda of its own; ask its model.");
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
      long seed)
      implements Settings {
    public Penalized {
      unpenalized = List.copyOf(unpenalized);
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
}
