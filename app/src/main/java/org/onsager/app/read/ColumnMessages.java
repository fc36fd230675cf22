package org.onsager.app.read;

import java.util.function.Supplier;
import org.onsager.app.schema.Layout;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;

/**
 * Puts the user's name into an error from the estimators, which know a column only by its position.
 */
public final class ColumnMessages {
  private ColumnMessages() {}

  /** Does the work on a matrix with this layout. */
  public static <T> T naming(Layout layout, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidColumnException e) {
      String name = layout.names().get(e.column());
      throw new InvalidInputException("The column '" + name + "' " + e.fault(), e);
    }
  }
}
