package org.onsager.algorithms.path;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.onsager.core.function.Metric;
import org.onsager.core.validation.Risk;

/** Rows in parts, numbered from 0, which are held out in turn. */
public interface Folds {
  int count();

  /**
   * Does some work on all rows, and some on the rows outside each fold. The pieces may run side by
   * side, and where the rows are distributed they share their passes.
   */
  void each(Consumer<TrainingSet> onAll, ObjIntConsumer<TrainingSet> withoutFold);

  /** Room for the held-out scores of so many values of λ. */
  Scores scores(Metric metric, int lambdas);

  /** Gathers what the fits without each fold say of that fold. */
  interface Scores {
    /** Takes the coefficients that were fitted without a fold, with the index of their λ. */
    ObjIntConsumer<double[]> without(int fold);

    /** The pooled risk at each λ, once every fit is in. */
    IntFunction<Risk> pool();

    /** The held-out links at one λ, by output, where the rows are in memory. */
    default Optional<double[][]> heldOut(int index) {
      return Optional.empty();
    }
  }
}
