package org.onsager.core;

/** The input is valid, but it has no finite optimum or the method did not reach one. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A failure whose message says what was not reached, and what may help. */
  public NoAnswerException(String message) {
    super(message);
  }

  /** With a message from a {@linkplain Message#format template}. */
  public static NoAnswerException of(String template, Object... values) {
    return new NoAnswerException(Message.format(template, values).toString());
  }
}
