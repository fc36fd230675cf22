package org.onsager.app.fit;

import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.inference.ChiSquare;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.TermTest;

/** Turns estimates and their standard errors into intervals, and p-values adjusted together. */
public final class WaldIntervals {
  /** The method whose estimates are the fitted coefficients themselves. */
  public static final String CLASSICAL = "wald";

  public static final double DEFAULT_LEVEL = 0.95;

  private WaldIntervals() {}

  public static Intervals of(
      String method, double level, Map<String, Wald> estimates, Map<String, TermTest> tests) {
    double[] p = estimates.values().stream().mapToDouble(Wald::p).toArray();
    double[] adjusted = Wald.adjusted(p);
    Map<Double, Double> quantiles = new HashMap<>();
    Map<String, Intervals.Interval> intervals = new LinkedHashMap<>();
    estimates.forEach(
        (name, wald) -> {
          double quantile =
              quantiles.computeIfAbsent(wald.freedom(), freedom -> Wald.quantile(level, freedom));
          int k = intervals.size();
          intervals.put(
              name,
              new Intervals.Interval(
                  wald.estimate(),
                  wald.standardError(),
                  wald.end(-quantile),
                  wald.end(quantile),
                  p[k],
                  adjusted[k]));
        });
    return new Intervals(method, level, intervals, tests);
  }

  /** Those of these terms that have a test, by name. */
  static Map<String, TermTest> named(Collection<String> terms, List<Optional<ChiSquare>> tests) {
    Map<String, TermTest> named = new LinkedHashMap<>();
    Iterator<String> names = terms.iterator();
    for (Optional<ChiSquare> test : tests) {
      String name = names.next();
      test.ifPresent(
          found -> named.put(name, new TermTest(found.statistic(), found.freedom(), found.p())));
    }
    return named;
  }
}
