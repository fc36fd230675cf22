package org.onsager.app.tuning;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Term;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** Makes coefficients comparable, whether or not the fit standardised its columns. */
public final class Sizes {
  private Sizes() {}

  /** Each column's weighted standard deviation, with divisor n. */
  public static double[] deviations(Samples samples) {
    double[] weights = Vectors.scaled(1 / Vectors.sum(samples.weights()), samples.weights());
    return Vectors.of(
        samples.features().columns(), j -> deviation(samples.features().entries(j), weights));
  }

  private static double deviation(Matrix.Entries column, double[] weights) {
    double anchor = column.count() == weights.length ? column.value(0) : column.background();
    double shift = 0;
    double reach = Double.MIN_NORMAL;
    double elsewhere = 1;
    for (int k = 0; k < column.count(); k++) {
      shift += weights[column.row(k)] * (column.value(k) - anchor);
      reach = Math.max(reach, Math.abs(column.value(k) - anchor));
      elsewhere -= weights[column.row(k)];
    }
    // In units of the reach, squares neither overflow nor underflow.
    double variance = Math.max(0, elsewhere) * (shift / reach) * (shift / reach);
    for (int k = 0; k < column.count(); k++) {
      double centred = (column.value(k) - anchor - shift) / reach;
      variance += weights[column.row(k)] * centred * centred;
    }
    return Math.sqrt(variance) * reach;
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
