package org.onsager.app.curve;

import java.util.Map;
import java.util.stream.Collectors;
import org.onsager.core.plugin.Spec;

/** The field's words and symbols for the names in a specification. */
public final class Symbols {
  private static final Map<String, String> LETTERS =
      Map.ofEntries(
          Map.entry("alpha", "α"),
          Map.entry("beta", "β"),
          Map.entry("decay", "γ"),
          Map.entry("delta", "δ"),
          Map.entry("epsilon", "ε"),
          Map.entry("lambda", "λ"),
          Map.entry("level", "τ"),
          Map.entry("nu", "ν"),
          Map.entry("samples", "n"),
          Map.entry("size", "N"),
          Map.entry("smoothness", "s"));

  private static final Map<String, String> WORDS =
      Map.ofEntries(
          Map.entry("amp", "AMP"),
          Map.entry("bayes", "Bayes-optimal"),
          Map.entry("dct", "DCT"),
          Map.entry("epsilon-insensitive", "ε-insensitive"),
          Map.entry("gauss-bernoulli", "Gauss–Bernoulli"),
          Map.entry("gaussian", "Gaussian"),
          Map.entry("gvamp", "GVAMP"),
          Map.entry("huber", "Huber"),
          Map.entry("iterated-tikhonov", "iterated Tikhonov"),
          Map.entry("laplace", "Laplace"),
          Map.entry("nesterov", "Nesterov"),
          Map.entry("nu", "ν-method"),
          Map.entry("non-negative-lasso", "non-negative lasso"),
          Map.entry("poisson", "Poisson"),
          Map.entry("rademacher", "Rademacher"),
          Map.entry("sgd", "SGD"),
          Map.entry("relu", "ReLU"),
          Map.entry("student", "Student"),
          Map.entry("tikhonov", "Tikhonov"),
          Map.entry("truncated-svd", "truncated SVD"),
          Map.entry("vamp", "VAMP"));

  private Symbols() {}

  /** The symbol for a key or a parameter, such as δ for loss.delta; or else its name. */
  public static String of(String key) {
    String name = key.substring(key.indexOf('.') + 1);
    return LETTERS.getOrDefault(name, key.replace('.', ' '));
  }

  /** Such as "ν-method (ν = 1)". A parameter with a grid is left to the curves that it splits. */
  public static String ofSpec(String text) {
    if (!text.matches("[a-z][a-z0-9-]*(:[^=]+=.*)?")) {
      return text;
    }
    Spec spec = Spec.parse(text);
    String values =
        spec.arguments().entrySet().stream()
            .filter(each -> !each.getValue().matches("[-+.\\deE]+(,|\\.\\.).*"))
            .map(each -> of(each.getKey()) + " = " + each.getValue())
            .collect(Collectors.joining(", "));
    return WORDS.getOrDefault(spec.name(), spec.name().replace('-', ' '))
        + (values.isEmpty() ? "" : " (" + values + ")");
  }
}
