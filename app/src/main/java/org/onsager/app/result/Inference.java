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
 * @param coefficients by column; one that was left out as constant has none
 * @param dispersion Pearson's estimate of φ, if the loss is a likelihood of anything but classes
 */
public record Inference(
    StandardErrors.Method method,
    OptionalDouble intercept,
    Map<String, Double> coefficients,
    OptionalDouble dispersion) {
  /** Errors with no estimate of the dispersion. */
  public Inference(
      StandardErrors.Method method, OptionalDouble intercept, Map<String, Double> coefficients) {
    this(method, intercept, coefficients, OptionalDouble.empty());
  }

  /** Copies the coefficients, and keeps their order. */
  public Inference {
    coefficients = Collections.unmodifiableMap(new LinkedHashMap<>(coefficients));
  }

  /** The usual name of an estimate divided by its standard error: t or z. */
  public String statistic() {
    return method == StandardErrors.Method.LEAST_SQUARES
            || method == StandardErrors.Method.QUASI_LIKELIHOOD
        ? "t"
        : "z";
  }

  /** The method as a word: least-squares, likelihood, quasi-likelihood or sandwich. */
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
    };
  }
}
