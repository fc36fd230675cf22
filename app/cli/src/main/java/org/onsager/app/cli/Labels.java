package org.onsager.app.cli;

import java.util.OptionalDouble;
import org.onsager.core.Numbers;

/** Class labels as cells of output. */
final class Labels {
  private Labels() {}

  /**
   * A number if that is written the same way, so that JSON has 1 and not "1"; otherwise the text.
   */
  static Object typed(String label) {
    OptionalDouble number = Numbers.parse(label);
    return number.isPresent() && Numbers.exact(number.getAsDouble()).equals(label)
        ? (Object) number.getAsDouble()
        : label;
  }
}
