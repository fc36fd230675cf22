package org.onsager.app;

import java.util.List;
import java.util.Optional;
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

  /** What was asked of {@link Fitting}, with its defaults filled in. */
  public record Settings(
      Spec penalty,
      double lambda,
      Spec solver,
      boolean standardize,
      boolean intercept,
      List<String> unpenalized,
      double tolerance,
      OptionalInt maxIterations,
      long seed) {
    public Settings {
      unpenalized = List.copyOf(unpenalized);
    }
  }
}
