package org.onsager.app.read;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Transform;

/**
 * A variable in the training rows, as terms are learned from it. A case is one row in memory, or
 * all the rows of a distributed table that share a value.
 *
 * @param counts how many rows each case counts as
 * @param place names a case, if it is one row
 * @param recount present if the cases only sketch the values: it applies a function to the rows
 *     themselves
 */
record Cases(
    Column column,
    double[] weights,
    double[] counts,
    Optional<IntFunction<String>> place,
    Optional<Function<Cases.Step, Cases>> recount) {

  /** A function that makes one number or one level, as its specification and what it learned. */
  record Step(String expansion, Map<String, List<Double>> learned) implements Serializable {}

  /** As for standard errors, whole weights count rows, and any others are only relative. */
  static boolean countsRows(double weight) {
    return weight % 1 == 0;
  }

  /** NaN where the variable is missing or the case has no weight. */
  double[] cells() {
    return Vectors.of(weights.length, i -> weights[i] > 0 ? column.values()[i] + 0.0 : Double.NaN);
  }

  /** What a function makes of them. */
  Cases through(Step step, Transform transform) {
    if (recount.isPresent()) {
      return recount.get().apply(step);
    }
    DoubleFunction<double[]> function = transform.values().get();
    double[] results = cells();
    Arrays.setAll(
        results, i -> Double.isNaN(results[i]) ? Double.NaN : function.apply(results[i])[0]);
    return new Cases(
        new Column(column.name(), results, List.of()), weights, counts, place, recount);
  }
}
