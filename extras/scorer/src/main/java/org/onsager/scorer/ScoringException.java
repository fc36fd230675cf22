package org.onsager.scorer;

/** A model file or a row that cannot be scored. The message names the cause. */
public final class ScoringException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  ScoringException(String message) {
    super(message);
  }

  /** Each %s in the template stands for the next value. */
  @SuppressWarnings("AnnotateFormatMethod") // The scorer has no dependency to take it from.
  static ScoringException of(String template, Object... values) {
    return new ScoringException(template.formatted(values));
  }
}
