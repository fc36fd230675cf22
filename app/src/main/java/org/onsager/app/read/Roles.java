package org.onsager.app.read;

import java.util.List;
import java.util.Optional;

/** The columns that play a part other than that of a plain input. */
public record Roles(
    Optional<String> target,
    Optional<String> weights,
    Optional<String> offset,
    List<String> ignored,
    List<String> categorical) {
  /** Whether any column but the target is named. */
  public boolean namesOtherColumns() {
    return weights.isPresent()
        || offset.isPresent()
        || !ignored.isEmpty()
        || !categorical.isEmpty();
  }
}
