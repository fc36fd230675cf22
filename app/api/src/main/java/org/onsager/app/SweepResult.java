package org.onsager.app;

import java.util.List;
import java.util.Optional;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;

/**
 * The rows of a sweep, in the order of its grids: each α with each λ in turn.
 *
 * @param columns the keys that the rows may have
 * @param failure how many rows are not converged, and why; empty if all are
 */
public record SweepResult(
    List<String> columns, List<Row> rows, List<String> notices, Optional<String> failure) {
  /** Copies its lists. */
  public SweepResult {
    columns = List.copyOf(columns);
    rows = List.copyOf(rows);
    notices = List.copyOf(notices);
  }

  /**
   * The row of a sweep over one point.
   *
   * @throws NoAnswerException if it is not converged
   * @throws InvalidInputException if there are several
   */
  public Row single() {
    if (rows.size() != 1) {
      throw InvalidInputException.of(
          "The sweep has %s rows, not one. Take them from rows().", rows.size());
    }
    return requireConverged().rows.get(0);
  }

  /**
   * This result, if every row is converged.
   *
   * @throws NoAnswerException otherwise
   */
  public SweepResult requireConverged() {
    if (failure.isPresent()) {
      throw new NoAnswerException(failure.get());
    }
    return this;
  }
}
