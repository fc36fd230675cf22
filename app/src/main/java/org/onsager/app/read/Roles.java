package org.onsager.app.read;

import java.util.List;
import java.util.Optional;

/**
 * The columns that play a part other than that of a plain input.
 *
 * @param truth the noiseless response
 * @param folds the column whose equal cells are held out together
 */
public record Roles(
    Optional<String> target,
    Optional<String> weights,
    Optional<String> offset,
    List<String> ignored,
    List<String> categorical,
    Optional<String> truth,
    Optional<String> folds) {
  /** With no folds. */
  public Roles(
      Optional<String> target,
      Optional<String> weights,
      Optional<String> offset,
      List<String> ignored,
      List<String> categorical,
      Optional<String> truth) {
    this(target, weights, offset, ignored, categorical, truth, Optional.empty());
  }

  /** With no noiseless response. */
  public Roles(
      Optional<String> target,
      Optional<String> weights,
      Optional<String> offset,
      List<String> ignored,
      List<String> categorical) {
    this(target, weights, offset, ignored, categorical, Optional.empty());
  }

  /** The same with another noiseless response, or none. */
  public Roles withTruth(Optional<String> column) {
    return new Roles(target, weights, offset, ignored, categorical, column, folds);
  }

  /** Whether any column but the target is named. */
  public boolean namesOtherColumns() {
    return weights.isPresent()
        || offset.isPresent()
        || truth.isPresent()
        || folds.isPresent()
        || !ignored.isEmpty()
        || !categorical.isEmpty();
  }
}
