package org.onsager.app.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/** The probability from which the positive class is predicted. */
public final class Threshold {
  private static final String COST = "cost:";

  private Threshold() {}

  /**
   * Reads a probability, or {@code cost:fn=a,fp=b}. A positive costs (1 − p)·b on average, and a
   * negative p·a, so the two break even at p = b/(a + b). A model whose odds are k times the real
   * ones has that point at kb/(a + kb). A probability is the model's own, and stays as it is.
   *
   * @param oddsFactor k, by which class weights have multiplied the odds of the positive class
   */
  public static double parse(String rule, double oddsFactor) {
    String text = rule.strip();
    double probability =
        text.startsWith(COST)
            ? fromCosts(text.substring(COST.length()), rule, oddsFactor)
            : Numbers.parse(text).orElse(Double.NaN);
    if (!(probability > 0 && probability < 1)) {
      throw unreadable(rule);
    }
    return probability;
  }

  private static double fromCosts(String list, String rule, double oddsFactor) {
    Map<String, Double> costs = new HashMap<>();
    for (String item : list.split(",", -1)) {
      String[] pair = item.split("=", -1);
      double cost = pair.length == 2 ? Numbers.parse(pair[1].strip()).orElse(0) : 0;
      String key = pair[0].strip();
      if (!(cost > 0) || !Set.of("fn", "fp").contains(key) || costs.put(key, cost) != null) {
        throw unreadable(rule);
      }
    }
    double falsePositive = oddsFactor * costs.getOrDefault("fp", 1.0);
    return falsePositive / (falsePositive + costs.getOrDefault("fn", 1.0));
  }

  private static InvalidInputException unreadable(String rule) {
    return new InvalidInputException(
        Message.format("%s cannot be '%s'.", Options.THRESHOLD, rule)
            .mend(
                "Give a probability above 0 and below 1, or the positive costs of a false negative"
                    + " and a false positive, as in cost:fn=10,fp=1."));
  }
}
