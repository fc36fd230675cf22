package org.onsager.scorer.model;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family.Labels;

/**
 * What version 3 of the model file stores and earlier ones left to a name. These are the built-in
 * losses and kernels as they were then, so the tables never change.
 */
final class Migration {
  /** By kind, the names of the first release, which no plugin could have before version 3. */
  private static final Map<String, Set<String>> FIRST =
      Map.of(
          "loss",
          Set.of(
              "absolute",
              "hinge",
              "huber",
              "logistic",
              "poisson",
              "quantile",
              "squared",
              "squared-hinge"),
          "kernel",
          Set.of("gaussian", "laplacian", "linear", "matern", "polynomial"));

  private Migration() {}

  /** Only the first release wrote version 1 for a fit to a file, and it had no other built-in. */
  static Part.Origin origin(Part part, long version, JsonValue provenance) {
    if (FIRST.getOrDefault(part.kind(), Set.of()).contains(part.name())) {
      return Part.Origin.BUILT_IN;
    }
    boolean first =
        version == 1
            && provenance.get("onsager").text().equals("0.1.0-SNAPSHOT")
            && provenance.get("data").get("sha256").optional().isPresent();
    return first ? Part.Origin.PLUGIN : Part.Origin.UNKNOWN;
  }

  /** Empty for a plugin's loss. */
  static Optional<Family> family(Part loss, boolean joint) {
    return Optional.ofNullable(
        switch ((joint ? "joint " : "") + loss.signature()) {
          case "squared",
              "absolute",
              "huber delta",
              "quantile level",
              "epsilon-insensitive epsilon" ->
              plain(Labels.REAL);
          case "hinge", "squared-hinge" -> plain(Labels.BINARY);
          case "logistic" -> family(Labels.BINARY, "logistic(x)", "1");
          case "probit" -> family(Labels.BINARY, "normal(x)", "1");
          case "binomial" -> family(Labels.PROPORTION, "logistic(x)", "x * (1 - x)");
          case "poisson" -> family(Labels.NON_NEGATIVE, "exp(x)", "x");
          case "gamma" -> family(Labels.POSITIVE, "exp(x)", "x * x");
          case "tweedie power" ->
              family(Labels.NON_NEGATIVE, "exp(x)", "pow(x, " + loss.number("power") + ")");
          case "negative-binomial size" ->
              family(Labels.NON_NEGATIVE, "exp(x)", "x + x * x / " + loss.number("size"));
          case "joint squared" -> family(Labels.QUANTITIES, "x", "1");
          case "joint multinomial" -> family(Labels.CLASSES, "exp(x)", "1");
          case "joint cox ties" -> family(Labels.SURVIVAL, "exp(x)", "1");
          default -> null;
        });
  }

  private static Family plain(Labels labels) {
    return new Family(labels, Optional.empty(), Family.CONSTANT, 0, Optional.empty());
  }

  private static Family family(Labels labels, String mean, String variance) {
    return Family.of(labels, Expression.parse(mean), Expression.parse(variance));
  }

  /** For rows of so many columns; empty for a plugin's kernel. */
  static Optional<KernelFormula> formula(Part kernel, int columns) {
    return Optional.ofNullable(
        switch (kernel.signature()) {
          case "gaussian width" -> radial(kernel, "exp(-0.5 * x)");
          case "laplacian width" -> radial(kernel, "exp(-sqrt(x))");
          case "matern order width" ->
              radial(
                  kernel,
                  (kernel.number("order") > 2
                          ? "(1 + u + u * u / 3) * exp(-u)"
                          : "(1 + u) * exp(-u)")
                      .replace("u", "min(sqrt(" + 2 * kernel.number("order") + " * x), 1000)"));
          case "linear" -> new KernelFormula(false, Expression.X);
          case "polynomial degree" ->
              new KernelFormula(
                  false,
                  Expression.parse(
                      "pow(1 + x / %s, %s)"
                          .formatted(Math.max(1, columns), kernel.number("degree"))));
          default -> null;
        });
  }

  private static KernelFormula radial(Part kernel, String profile) {
    double perSquare = Math.min(1 / Math.pow(kernel.number("width"), 2), 1e300);
    return new KernelFormula(
        true, Expression.parse(profile).after(Expression.parse("x * " + perSquare)));
  }
}
