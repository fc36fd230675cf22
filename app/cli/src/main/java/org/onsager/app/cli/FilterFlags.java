package org.onsager.app.cli;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FilterFitting;
import org.onsager.app.Fitting;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Option;

/** The flags of {@code fit} that choose a spectral filter and say how to run it. */
final class FilterFlags {
  private static final String SUPREMUM = "sup";
  private static final String FOLDS = "folds";

  /** The flags that mean nothing without a filter. */
  static final List<String> DEPENDENT =
      List.of("--kernel", "--centers", "--step", "--stop", "--iterations", "--truth");

  @Option(
      names = "--filter",
      paramLabel = "SPEC",
      description = "Regularise by a spectral filter, such as nu:nu=1, in place of a penalty.")
  @Nullable Spec filter;

  @Option(
      names = "--kernel",
      paramLabel = "SPEC",
      description = "Such as gaussian:width=1.2; a width that is left out comes from the data.")
  @Nullable Spec kernel;

  @Option(
      names = "--centers",
      paramLabel = "M",
      description = "Approximate the kernel on M random rows.")
  @Nullable Integer centers;

  @Option(
      names = "--step",
      paramLabel = "S|sup",
      description = "The filter's step (default: 0.9 over the largest eigenvalue).")
  @Nullable String step;

  @Option(
      names = "--stop",
      paramLabel = "SPEC",
      description = "The stopping rule; see 'onsager plugins stop' (default: holdout).")
  @Nullable Spec stop;

  @Option(
      names = "--iterations",
      paramLabel = "T",
      description = "Run the filter for T iterations, with no stopping rule.")
  @Nullable Integer iterations;

  @Option(
      names = "--truth",
      paramLabel = "COLUMN",
      description = "A noiseless response, for the excess risk. It is never an input.")
  @Nullable String truth;

  FilterFitting applyTo(Fitting shared, @Nullable Integer folds, Catalogue catalogue) {
    if (centers != null && kernel == null) {
      throw new InvalidInputException(
          "--centers approximates a kernel. Add one, such as --kernel gaussian.");
    }
    FilterFitting fitting = shared.filter(Objects.requireNonNull(filter));
    Optional.ofNullable(kernel).ifPresent(fitting::kernel);
    Optional.ofNullable(centers).ifPresent(fitting::centers);
    Optional.ofNullable(iterations).ifPresent(fitting::iterations);
    Optional.ofNullable(truth).ifPresent(fitting::truth);
    rule(folds, catalogue).ifPresent(fitting::stop);
    if (SUPREMUM.equals(step)) {
      fitting.supremumStep();
    } else if (step != null) {
      fitting.step(
          Numbers.parse(step)
              .orElseThrow(
                  () ->
                      new InvalidInputException(
                          "--step is a positive number or " + SUPREMUM + ", not '" + step + "'.")));
    }
    return fitting;
  }

  private Optional<Spec> rule(@Nullable Integer folds, Catalogue catalogue) {
    if (folds == null) {
      return Optional.ofNullable(stop);
    }
    if (stop == null
        || catalogue.provider(StoppingRule.KIND, stop.name()).parameters().stream()
            .noneMatch(parameter -> parameter.name().equals(FOLDS))) {
      throw new InvalidInputException("--folds needs a stopping rule that has folds: --stop cv.");
    }
    if (stop.arguments().containsKey(FOLDS)) {
      throw new InvalidInputException(
          "Both --folds and --stop " + stop + " give the folds. Give them once.");
    }
    return Optional.of(stop.with(FOLDS, folds.toString()));
  }
}
