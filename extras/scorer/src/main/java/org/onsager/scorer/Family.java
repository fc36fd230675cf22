package org.onsager.scorer;

import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * What prediction needs of a built-in loss.
 *
 * @param mean the inverse link
 * @param probabilities whether the mean is that of a class
 * @param least the labels' domain runs from this to the greatest
 */
record Family(
    DoubleUnaryOperator mean,
    boolean probabilities,
    DoubleUnaryOperator variance,
    double least,
    double greatest) {
  private static final double ENDLESS = Double.POSITIVE_INFINITY;

  /** The built-in losses of the first release, whose names no plugin can have. */
  static final Set<String> RESERVED =
      Set.of(
          "absolute",
          "hinge",
          "huber",
          "logistic",
          "poisson",
          "quantile",
          "squared",
          "squared-hinge");

  static Family of(Member spec) {
    if (!RESERVED.contains(spec.name())) {
      spec.withParameters(
          "loss",
          switch (spec.name()) {
            case "cox" -> "ties";
            case "epsilon-insensitive" -> "epsilon";
            case "negative-binomial" -> "size";
            case "tweedie" -> "power";
            default -> "";
          });
    }
    return switch (spec.name()) {
      case "squared",
          "absolute",
          "huber",
          "quantile",
          "epsilon-insensitive",
          "hinge",
          "squared-hinge" ->
          new Family(link -> link, false, mean -> 1, -ENDLESS, ENDLESS);
      case "logistic" -> share(Family::sigmoid, true);
      case "binomial" -> share(Family::sigmoid, false);
      case "probit" -> share(link -> Erfc.value(-link * Math.sqrt(0.5)) / 2, true);
      // Its shares are those of the exponentials.
      case "multinomial" -> share(Math::exp, true);
      case "poisson", "cox" -> amount(mean -> mean, 0);
      case "gamma" -> amount(mean -> mean * mean, Double.MIN_NORMAL);
      case "tweedie" -> {
        double power = spec.parameter("power");
        yield amount(mean -> Math.pow(mean, power), 0);
      }
      case "negative-binomial" -> {
        double size = spec.parameter("size");
        yield amount(mean -> mean + mean * mean / size, 0);
      }
      default -> throw spec.notBuiltIn("loss");
    };
  }

  private static Family share(DoubleUnaryOperator inverseLink, boolean ofClass) {
    return new Family(inverseLink, ofClass, mean -> mean * (1 - mean), 0, 1);
  }

  private static Family amount(DoubleUnaryOperator variance, double least) {
    return new Family(Math::exp, false, variance, least, ENDLESS);
  }

  private static double sigmoid(double link) {
    double tail = Math.exp(-Math.abs(link));
    return (link > 0 ? 1 : tail) / (1 + tail);
  }
}
