package org.onsager.core;

/**
 * The caller's data or settings are wrong. The message names the cause and, if it can, the mend.
 */
public sealed class InvalidInputException extends IllegalArgumentException
    permits InvalidColumnException {
  private static final long serialVersionUID = 1L;

  public InvalidInputException(String message) {
    super(message);
  }

  public InvalidInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
