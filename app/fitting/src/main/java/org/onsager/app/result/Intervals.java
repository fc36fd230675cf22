package org.onsager.app.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Confidence intervals and p-values of coefficients, on the original scale.
 *
 * @param method how they were made: debiased, corrected or wald
 * @param coefficients by column, or as {@code region=south vs north} for a penalised category; with
 *     several outputs as {@code label:column}, where a class is compared with the first
 */
public record Intervals(String method, double level, Map<String, Interval> coefficients) {
  /** Copies the coefficients, and keeps their order. */
  public Intervals {
    coefficients = Collections.unmodifiableMap(new LinkedHashMap<>(coefficients));
  }

  /**
   * One coefficient.
   *
   * @param p two-sided, against a coefficient of 0
   * @param adjustedP by Benjamini and Hochberg's rule
   */
  public record Interval(
      double estimate, double standardError, double low, double high, double p, double adjustedP) {}
}
