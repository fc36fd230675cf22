package org.onsager.app.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Fitting;
import org.onsager.app.result.Select;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Option;

/** The flags of {@code fit} that say how λ is chosen. */
final class TuningFlags {
  @Option(
      names = "--tune",
      paramLabel = "SPEC",
      description =
          "How to estimate the risk: auto, alo, gcv or cv (default: auto, or cv with --folds).")
  @Nullable Spec tuner;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "The folds of --tune cv, or of a filter's --stop cv (default: 10).")
  @Nullable Integer folds;

  @Option(
      names = "--fold-column",
      paramLabel = "COLUMN",
      description = "Hold out together the rows that agree in this column. It is never an input.")
  @Nullable String foldColumn;

  @Option(
      names = "--time-column",
      paramLabel = "COLUMN",
      description =
          "Numbers or dates: folds train on the past, and test on what follows. It is no input.")
  @Nullable String timeColumn;

  @Option(
      names = "--select",
      paramLabel = "min|1se",
      description =
          "The lambda of least risk, or the largest within a standard error of it (default: min).")
  @Nullable Select select;

  /** Those that a filter takes too. */
  void applyColumnsTo(Fitting fitting) {
    Optional.ofNullable(foldColumn).ifPresent(fitting::foldColumn);
    Optional.ofNullable(timeColumn).ifPresent(fitting::timeColumn);
  }

  Fitting applyTo(Fitting fitting) {
    Optional.ofNullable(tuner).ifPresent(fitting::tune);
    Optional.ofNullable(folds).ifPresent(fitting::folds);
    Optional.ofNullable(select).ifPresent(fitting::select);
    return fitting;
  }
}
