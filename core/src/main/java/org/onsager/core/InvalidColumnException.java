package org.onsager.core;

/**
 * One column of a matrix cannot be used. The message gives its position, counted from 1; a caller
 * who knows its name can word a better one.
 */
public final class InvalidColumnException extends InvalidInputException {
  private static final long serialVersionUID = 1L;

  private final int column;
  private final String fault;

  /** See {@link #column} and {@link #fault}. */
  public InvalidColumnException(int column, String fault) {
    super("Input column " + (column + 1) + " " + fault);
    this.column = column;
    this.fault = fault;
  }

  /** The column's index, from 0. */
  public int column() {
    return column;
  }

  /** The rest of a sentence whose subject is the column, such as "holds no numbers." */
  public String fault() {
    return fault;
  }
}
