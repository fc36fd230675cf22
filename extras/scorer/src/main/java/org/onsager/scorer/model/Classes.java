package org.onsager.scorer.model;

import java.util.Arrays;

/** The labels that a classifier codes as −1 and +1. */
public record Classes(String negative, String positive) {
  public static Classes againstTheRest(String label) {
    return new Classes("not " + label, label);
  }

  /** Positions among the classes as +1 for one of them, and −1 for the rest. */
  public static double[] signs(double[] positions, int positive) {
    return Arrays.stream(positions).map(position -> position == positive ? 1 : -1).toArray();
  }
}
