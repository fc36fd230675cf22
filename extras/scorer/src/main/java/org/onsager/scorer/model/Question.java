package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What is asked of a model for each row.
 *
 * @param times those at which to give the chance of survival
 */
public record Question(StoredModel model, Optional<IntervalEnds> interval, List<Double> times) {
  /** The prediction alone. */
  public static Question of(StoredModel model) {
    return new Question(model, Optional.empty(), List.of());
  }

  /** With intervals at a level that the model's residuals support. */
  public Question withInterval(double level) {
    return new Question(
        model, Optional.of(new IntervalEnds(level, model.residuals(), model.family())), times);
  }

  /** With the chance to outlive each of these times. */
  public Question withTimes(double... times) {
    return new Question(model, interval, Arrays.stream(times).boxed().toList());
  }

  /** The column of strata, if the answer depends on it. */
  public Optional<Feature.Category> strata() {
    return model.baseline().flatMap(Baseline::strata).filter(unused -> !times.isEmpty());
  }

  /** Whether a row's weight narrows its interval. */
  public boolean readsWeights() {
    return interval.isPresent() && !interval.get().residuals().weighted().isEmpty();
  }
}
