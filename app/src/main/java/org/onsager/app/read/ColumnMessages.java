package org.onsager.app.read;

import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onsager.app.schema.Layout;
import org.onsager.core.InvalidInputException;

/**
 * Puts the user's name into an error from the estimators, which know a column only by its position.
 */
public final class ColumnMessages {
  private static final Pattern BY_POSITION = Pattern.compile("Input column (\\d+) ");

  private ColumnMessages() {}

  /** Does the work on a matrix with this layout. */
  public static <T> T naming(Layout layout, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidInputException e) {
      String message = String.valueOf(e.getMessage());
      Matcher position = BY_POSITION.matcher(message);
      if (!position.lookingAt()) {
        throw e;
      }
      String name = layout.names().get(Integer.parseInt(position.group(1)) - 1);
      throw new InvalidInputException(
          "The column '" + name + "' " + message.substring(position.end()), e);
    }
  }
}
