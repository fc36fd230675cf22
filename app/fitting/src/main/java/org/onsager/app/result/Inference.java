package org.onsager.app.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.algorithms.fit.StandardErrors;

/**
 * The standard errors of an unpenalised fit with a smooth loss, on the original scale.
 *
 * @param intercept empty if none was fitted
 * @param coefficients by column; one that was left out as constant has none. It is NaN where the
 *     groups or times are too few to tell it.
 * @param dispersion Pearson's estimate of φ, if the loss is a likelihood of anything but classes
 * @param freedoms by column, the degrees of freedom of its t; none where the statistic is z
 */
public record Inference(
    StandardErrors.Method method,
    OptionalDouble intercept,
    Map<String, Double> coefficients,
    OptionalDouble dispersion,
    Map<String, Double> freedoms) {
  /** Copies the coefficients, and keeps their order. */
  public Inference {
    coefficients = Collections.unmodifiableMap(new LinkedHashMap<>(coefficients));
    freedoms = Collections.unmodifiableMap(new LinkedHashMap<>(freedoms));
  }

  /** The degrees of freedom of a column's statistic; infinite for z. */
  public double freedom(String column) {
    return freedoms.getOrDefault(column, Double.POSITIVE_INFINITY);
  }

  /** The usual name of an estimate divided by its standard error: t or z. */
  public String statistic() {
    return method == StandardErrors.Method.LIKELIHOOD || method == StandardErrors.Method.SANDWICH
        ? "z"
        : "t";
  }

  /**
   * The method as a word: least-squares, likelihood, quasi-likelihood, sandwich, clustered or
   * serial.
   */
  public String methodName() {
    return method.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What the errors rest on, for a reader. */
  public String description() {
    return switch (method) {
      case LEAST_SQUARES -> "classical, for independent noise of constant variance";
      case LIKELIHOOD -> "from the curvature of the likelihood";
      case QUASI_LIKELIHOOD -> "from the curvature of the likelihood, and the estimated dispersion";
      case SANDWICH -> "the sandwich estimate";
      case CLUSTERED -> "clustered, for noise that the rows of a group share";
      case SERIAL -> "for noise that is correlated along time";
    };
  }
}
