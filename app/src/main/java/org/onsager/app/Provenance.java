package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.core.plugin.Spec;

/**
 * How a model came about.
 *
 * @param version of Onsager
 */
public record Provenance(String version, Data data, Settings settings) {
  /**
   * The training data. Samples in memory have neither file nor hash.
   *
   * @param file its name, without the folder
   * @param sha256 of the file as stored
   * @param rows how many were fitted
   * @param weights the column of row weights
   */
  public record Data(
      Optional<String> file, Optional<String> sha256, int rows, Optional<String> weights) {}

  /** What was asked of {@link Fitting}, with its defaults and choices filled in. */
  public sealed interface Settings {
    double lambda();

    boolean standardize();

    boolean intercept();

    long seed();
  }

  /** The settings of a penalised fit. */
  public record Penalized(
      Spec penalty,
      double lambda,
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
