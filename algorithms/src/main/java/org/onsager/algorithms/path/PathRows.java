package org.onsager.algorithms.path;

import java.util.Optional;
import java.util.function.Function;
import org.onsager.core.validation.Resampling;

/** What a path needs of the rows that it is fitted to, wherever they are. */
public interface PathRows {
  /** How many have a weight, each as often as its count says. */
  long rows();

  int columns();

  /** How many links a row has. */
  int outputs();

  <T> T onAllRows(Function<TrainingSet, T> work);

  /** The folds that the user asked for, or the default. */
  Resampling resampling();

  /** The same object for the same argument, so that every penalty meets the same folds. */
  Folds folds(Resampling resampling);

  /** Empty if the rows are distributed. */
  Optional<SingleRows> singleRows(Shortcuts shortcuts);

  /**
   * Hears of each finished fit, perhaps from several threads, with the share of the path that is
   * done.
   */
  void progress(double share);
}
