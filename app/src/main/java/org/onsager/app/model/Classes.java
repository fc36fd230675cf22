package org.onsager.app.model;

/** The labels that a classifier codes as −1 and +1. */
public record Classes(String negative, String positive) {
  public static Classes againstTheRest(String label) {
    return new Classes("not " + label, label);
  }
}
