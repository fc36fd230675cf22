package org.onsager.app;

import java.util.List;
import java.util.Optional;
import org.onsager.app.result.Select;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/** What was asked about the choice of λ. Empty means left to the default. */
final class TuningSettings {
  private static final Spec DEFAULT_TUNER = Spec.of("auto");
  private static final Spec FOLD_TUNER = Spec.of("cv");

  /** Two values or more; a single λ is the pipeline's. */
  List<Double> grid = List.of();

  Optional<Tuner> tuner = Optional.empty();
  Optional<Resampling.Folds> folds = Optional.empty();
  Optional<Select> select = Optional.empty();

  /** Whoever gives a number of folds and no tuner expects them to be used. */
  Tuner tuner(Wiring wiring) {
    return tuner
        .or(wiring::tuner)
        .orElseGet(
            () ->
                wiring
                    .context()
                    .create(Tuner.KIND, folds.isPresent() ? FOLD_TUNER : DEFAULT_TUNER));
  }

  boolean isDefault() {
    return tuner.isEmpty() && folds.isEmpty() && select.isEmpty();
  }
}
