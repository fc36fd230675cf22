package org.onsager.core;

/**
 * The caller's data or settings are wrong. The message names the cause and, if it can, the mend.
 */
public sealed class InvalidInputException extends IllegalArgumentException
    permits InvalidColumnException {
  private static final long serialVersionUID = 1L;

  private final Message message;

  /** With a message that names no setting. */
  public InvalidInputException(String message) {
    this(Message.of(message));
  }

  /** With a message that names no setting, and the failure behind it. */
  public InvalidInputException(String message, Throwable cause) {
    this(Message.of(message), cause);
  }

  /** With a message that may name settings. */
  public InvalidInputException(Message message) {
    super(message.toString());
    this.message = message;
  }

  /** With a message that may name settings, and the failure behind it. */
  public InvalidInputException(Message message, Throwable cause) {
    super(message.toString(), cause);
    this.message = message;
  }

  /** The message with its settings as data; {@link #getMessage} writes them as Java methods. */
  public Message message() {
    return message;
  }

  /** The same fault, after some words that say where it happened. */
  public InvalidInputException within(Object... place) {
    return new InvalidInputException(message.within(place), this);
  }

  /** With a message from a {@linkplain Message#format template}. */
  public static InvalidInputException of(String template, Object... values) {
    return new InvalidInputException(Message.format(template, values));
  }
}
