package org.onsager.app.tuning;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Term;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;

/** Makes coefficients comparable, whether or not the fit standardised its columns. */
public final class Sizes {
  private Sizes() {}

  /** Each column's weighted standard deviation, with divisor n. */
  public static double[] deviations(Samples samples) {
    double[] weights = Vectors.scaled(1 / Vectors.sum(samples.weights()), samples.weights());
    return Vectors.of(
        samples.features().columns(),
        j -> ColumnMoments.of(samples.features().entries(j), weights).deviation());
  }

  /** The terms that are not zero, from the largest standardised size down. */
  public static List<Term> ranked(LinearModel model, List<String> names, double[] deviations) {
    double[] coefficients = model.coefficients();
    return IntStream.range(0, coefficients.length)
        .filter(j -> coefficients[j] != 0)
        .mapToObj(j -> new Term(names.get(j), coefficients[j], coefficients[j] * deviations[j]))
        .sorted(Comparator.comparingDouble(term -> -Math.abs(term.standardized())))
        .toList();
  }
}
