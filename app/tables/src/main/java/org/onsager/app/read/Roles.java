package org.onsager.app.read;

import java.util.List;
import java.util.Optional;
import org.onsager.app.schema.Offset;

/**
 * The columns that play a part other than that of a plain input.
 *
 * @param truth the noiseless response
 * @param folds the column whose equal cells are held out together
 * @param time the column by which later rows are predicted from earlier ones
 * @param counts the column that says how many rows each stands for
 * @param formula the terms to add
 */
public record Roles(
    Optional<String> target,
    Optional<String> weights,
    Optional<Offset> offset,
    List<String> ignored,
    List<String> categorical,
    Optional<String> truth,
    Optional<String> folds,
    Optional<String> time,
    Optional<String> counts,
    Formula formula,
    JointColumns joint) {

  /** With no noiseless response, folds or counts. */
  public Roles(
      Optional<String> target,
      Optional<String> weights,
      Optional<Offset> offset,
      List<String> ignored,
      List<String> categorical) {
    this(
        target,
        weights,
        offset,
        ignored,
        categorical,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Formula.NONE,
        JointColumns.NONE);
  }

  /** The same with another noiseless response, or none. */
  public Roles withTruth(Optional<String> column) {
    return new Roles(
        target, weights, offset, ignored, categorical, column, folds, time, counts, formula, joint);
  }

  /** Whether any column but the target is named. */
  public boolean namesOtherColumns() {
    return weights.isPresent()
        || offset.isPresent()
        || truth.isPresent()
        || folds.isPresent()
        || time.isPresent()
        || counts.isPresent()
        || !joint.parts().isEmpty()
        || !ignored.isEmpty()
        || !categorical.isEmpty();
  }
}
