package org.onsager.app.schema;

import java.util.function.Function;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/**
 * The column that gives each row a known term of its link.
 *
 * @param exposure whether the term is the cell's logarithm, and not the cell itself
 */
public record Offset(String column, boolean exposure) {
  /** The setting that named it. */
  public Message.Setting setting() {
    return exposure ? Options.EXPOSURE : Options.OFFSET;
  }

  /** The term for a cell, which may be NaN for a missing one; the fault says where the cell is. */
  public double term(double cell, Function<Message, InvalidInputException> fault) {
    if (exposure && cell <= 0) {
      throw fault.apply(
          Message.of("the exposure is ", Numbers.exact(cell), ", but must be positive."));
    }
    return exposure ? Math.log(cell) : cell;
  }
}
