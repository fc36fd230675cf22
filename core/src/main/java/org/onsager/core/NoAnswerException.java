package org.onsager.core;

/** The input is valid, but it has no finite optimum or the method did not reach one. */
public final class NoAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoAnswerException(String message) {
    super(message);
  }
}
