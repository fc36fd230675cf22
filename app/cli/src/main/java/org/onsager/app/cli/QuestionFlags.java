package org.onsager.app.cli;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Fitting;
import org.onsager.app.sweep.Grid;
import picocli.CommandLine.Option;

/** The flags of {@code fit} that ask about the model's error and its inputs. */
final class QuestionFlags {
  @Option(
      names = "--forecast-rows",
      paramLabel = "GRID",
      description =
          "The numbers of rows to forecast the risk at (default: 2, 4 and 8 times these).")
  @Nullable Grid forecastRows;

  @Option(
      names = "--intervals",
      paramLabel = "COLUMN",
      arity = "0..1",
      split = ",",
      description = "Confidence intervals and p-values, for these columns or for all.")
  String @Nullable [] intervals;

  @Option(
      names = "--level",
      paramLabel = "P",
      description = "The level of --intervals (default: 0.95).")
  @Nullable Double level;

  @Option(
      names = "--stability",
      paramLabel = "B",
      description = "Refit on B half-samples, and give the share that selects each column.")
  @Nullable Integer stability;

  @Option(
      names = "--nested",
      paramLabel = "K",
      description = "The risk of the whole procedure, tuning included, from K outer folds.")
  @Nullable Integer nested;

  @Option(
      names = "--threshold",
      paramLabel = "P|cost:fn=C",
      description =
          "The probability from which the positive class is predicted, or the costs of a false"
              + " negative (fn) and a false positive (fp).")
  @Nullable String threshold;

  /** The function joins the pieces of names that have commas in them. */
  void applyTo(Fitting fitting, UnaryOperator<String[]> names) {
    Optional.ofNullable(forecastRows).ifPresent(fitting::forecastRows);
    Optional.ofNullable(intervals)
        .map(given -> Arrays.stream(given).filter(name -> !name.isEmpty()).toArray(String[]::new))
        .map(names)
        .ifPresent(fitting::intervals);
    Optional.ofNullable(level).ifPresent(fitting::level);
    Optional.ofNullable(stability).ifPresent(fitting::stability);
    Optional.ofNullable(nested).ifPresent(fitting::nested);
    Optional.ofNullable(threshold).ifPresent(fitting::threshold);
  }
}
