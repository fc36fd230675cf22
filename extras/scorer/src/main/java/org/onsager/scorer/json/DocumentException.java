package org.onsager.scorer.json;

/** A document that is damaged. The message is a sentence that names the place. */
public final class DocumentException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  DocumentException(String message) {
    super(message);
  }
}
