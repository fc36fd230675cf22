package org.onsager.core;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One column of a matrix cannot be used. The message gives its name if that is known, and else its
 * position, counted from 1.
 */
public final class InvalidColumnException extends InvalidInputException {
  private static final long serialVersionUID = 1L;

  private final int column;
  private final @Nullable String name;
  private final String fault;

  /** See {@link #column} and {@link #fault}. */
  public InvalidColumnException(int column, String fault) {
    this(column, null, fault);
  }

  private InvalidColumnException(int column, @Nullable String name, String fault) {
    super(
        (name == null ? "Input column " + (column + 1) : "The column '" + name + "'")
            + " "
            + fault);
    this.column = column;
    this.name = name;
    this.fault = fault;
  }

  /** The same fault in a matrix whose columns have these names. */
  public InvalidColumnException named(List<String> columns) {
    return new InvalidColumnException(column, columns.get(column), fault);
  }

  /** The column's index, from 0. */
  public int column() {
    return column;
  }

  /** The column's name, unless the matrix had none. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** The rest of a sentence whose subject is the column, such as "holds no numbers." */
  public String fault() {
    return fault;
  }
}
