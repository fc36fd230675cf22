package org.onsager.core.plugin;

import java.util.Map;
import java.util.Set;

/**
 * The built-in names of the first release. No plugin could ever have had them, so the list never
 * grows.
 */
final class ReservedNames {
  private static final Map<String, Set<String>> BY_KIND =
      Map.ofEntries(
          Map.entry(
              "ensemble",
              Set.of(
                  "dct",
                  "empirical",
                  "gaussian",
                  "geometric",
                  "orthogonal",
                  "rademacher",
                  "squared-uniform")),
          Map.entry("evolution", Set.of("amp", "gvamp", "vamp")),
          Map.entry(
              "filter",
              Set.of(
                  "conjugate-gradient",
                  "gradient-descent",
                  "heavy-ball",
                  "iterated-tikhonov",
                  "nesterov",
                  "nu",
                  "tikhonov",
                  "truncated-svd")),
          Map.entry("kernel", Set.of("gaussian", "laplacian", "linear", "matern", "polynomial")),
          Map.entry(
              "loss",
              Set.of(
                  "absolute",
                  "hinge",
                  "huber",
                  "logistic",
                  "poisson",
                  "quantile",
                  "squared",
                  "squared-hinge")),
          Map.entry(
              "penalty", Set.of("elastic-net", "lasso", "non-negative-lasso", "none", "ridge")),
          Map.entry("prior", Set.of("gauss-bernoulli", "gaussian", "rademacher")),
          Map.entry(
              "solver",
              Set.of(
                  "amp",
                  "augmented-lagrangian",
                  "auto",
                  "coordinate-descent",
                  "fista",
                  "gradient-descent",
                  "gvamp",
                  "newton",
                  "row-space",
                  "vamp")),
          Map.entry("stop", Set.of("a-priori", "cv", "discrepancy", "gcv", "holdout")),
          Map.entry("teacher", Set.of("linear", "logistic", "poisson", "sign")),
          Map.entry("tuner", Set.of("alo", "auto", "cv", "gcv")));

  private ReservedNames() {}

  static boolean contains(Kind<?> kind, String name) {
    return BY_KIND.getOrDefault(kind.name(), Set.of()).contains(name);
  }
}
