package org.onsager.app.result;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Confidence intervals and p-values of coefficients, on the original scale.
 *
 * @param method how they were made: debiased, corrected or wald
 * @param coefficients by column, or as {@code region=south vs north} for a penalised category; with
 *     several outputs as {@code label:column}, where a class is compared with the first
 * @param termTests for each category, spline or other term of several columns, Wald's test that it
 *     has no effect
 */
public record Intervals(
    String method,
    double level,
    Map<String, Interval> coefficients,
    Map<String, TermTest> termTests) {
  /** Copies the coefficients, and keeps their order. */
  public Intervals {
    coefficients = Collections.unmodifiableMap(new LinkedHashMap<>(coefficients));
    termTests = Collections.unmodifiableMap(new LinkedHashMap<>(termTests));
  }

  /** Those of one of several outputs, by column. One label may begin with another and a colon. */
  public Map<String, Interval> of(String label, Collection<String> labels) {
    String prefix = label + ":";
    Map<String, Interval> own = new LinkedHashMap<>();
    coefficients.forEach(
        (name, interval) -> {
          if (name.startsWith(prefix)
              && labels.stream()
                  .noneMatch(other -> other.startsWith(prefix) && name.startsWith(other + ":"))) {
            own.put(name.substring(prefix.length()), interval);
          }
        });
    return own;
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
