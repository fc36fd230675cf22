package org.onsager.app.result;

/** Which λ of a path is kept. */
public enum Select {
  /** The one of least risk. */
  MINIMUM("min"),
  /** The largest whose risk is within a standard error of the least. */
  ONE_STANDARD_ERROR("1se");

  private final String word;

  Select(String word) {
    this.word = word;
  }

  @Override
  public String toString() {
    return word;
  }
}
