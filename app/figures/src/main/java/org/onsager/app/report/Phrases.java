package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.validation.Risk;

/** The words that the descriptions of a fit and of a saved model share. */
public final class Phrases {
  private Phrases() {}

  /** For example "mse 0.12 (standard error 0.03)". */
  public static String risk(Risk risk) {
    return risk.metric() + " " + Numbers.rounded(risk.value(), 5) + Wording.standardError(risk);
  }

  /** A strength, which is infinite where nothing was fitted. */
  public static String lambda(double lambda, int digits) {
    return Double.isFinite(lambda)
        ? "lambda " + Numbers.rounded(lambda, digits)
        : "the constant model";
  }

  /** A clause, if the columns were standardised. */
  public static String scale(boolean standardized) {
    return standardized ? ", on standardised columns" : "";
  }

  /** A clause, if no intercept was fitted. */
  public static String intercept(boolean fitted) {
    return fitted ? "" : "; no intercept";
  }

  /** A clause, if some columns are free of the penalty. */
  public static String unpenalized(List<String> names) {
    return names.isEmpty() ? "" : "; unpenalised: " + Names.list(names);
  }

  /** Each option with its value. */
  public static String options(Map<String, String> options) {
    return options.entrySet().stream()
        .map(option -> option.getKey() + " " + option.getValue())
        .collect(Collectors.joining("; "));
  }

  /** A kernel, and how many rows it is centred on. */
  public static String kernel(Kernel kernel, int centers) {
    return kernel.spec() + ", on " + centers + " centres";
  }

  /** How many coefficients are not zero. */
  public static String size(int nonzeros, int all) {
    return nonzeros + " of " + all + " coefficients";
  }
}
