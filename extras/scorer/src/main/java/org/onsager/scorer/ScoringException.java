package org.onsager.scorer;

/** A model file or a row that cannot be scored. The message names the cause. */
public final class ScoringException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  ScoringException(String message) {
    super(message);
  }
}
