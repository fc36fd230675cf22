package org.onsager.app.sql;

import static org.onsager.app.sql.Query.ZERO;
import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.sum;
import static org.onsager.app.sql.Query.times;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/** Some columns of a model's matrix that come from one input. */
sealed interface Factor {
  int width();

  /** The sum of each column times its block of a table, which the function writes. */
  String combine(double[][] blocks, Function<double[], String> rest);

  /**
   * The sum over every product of one column of each factor, times its coefficient. The last
   * changes fastest.
   */
  static String contract(List<Factor> factors, double[] coefficients) {
    if (factors.isEmpty() || Vectors.largest(coefficients) == 0) {
      return factors.isEmpty() ? number(coefficients[0]) : ZERO;
    }
    int stride = coefficients.length / factors.get(0).width();
    return factors
        .get(0)
        .combine(
            Vectors.table(
                factors.get(0).width(),
                k -> Arrays.copyOfRange(coefficients, k * stride, (k + 1) * stride)),
            block -> contract(factors.subList(1, factors.size()), block));
  }

  /** Columns of numbers, each of which is written only if it is needed. */
  record Columns(List<Supplier<String>> values) implements Factor {
    @Override
    public int width() {
      return values.size();
    }

    @Override
    public String combine(double[][] blocks, Function<double[], String> rest) {
      return sum(
          IntStream.range(0, blocks.length)
              .filter(k -> Vectors.largest(blocks[k]) > 0)
              .mapToObj(k -> times(values.get(k).get(), rest.apply(blocks[k])))
              .toList());
    }
  }

  /**
   * The indicators of a category. Any other level gets the average under the shares.
   *
   * @param key what tells the levels apart
   * @param levels its value for each
   * @param first the first that has a column
   * @param refused its value where there can be no prediction
   */
  record Indicators(
      Supplier<String> key,
      List<String> levels,
      List<Double> shares,
      int first,
      Optional<String> refused)
      implements Factor {
    @Override
    public int width() {
      return levels.size() - first;
    }

    @Override
    public String combine(double[][] blocks, Function<double[], String> rest) {
      StringBuilder cases = new StringBuilder("CASE " + key.get());
      refused.ifPresent(value -> cases.append(" WHEN " + value + " THEN NULL"));
      double[] mean = new double[blocks[0].length];
      for (int k = 0; k < levels.size(); k++) {
        cases.append(
            " WHEN "
                + levels.get(k)
                + " THEN "
                + (k < first ? ZERO : rest.apply(blocks[k - first])));
        mean = k < first ? mean : Vectors.plus(mean, shares.get(k), blocks[k - first]);
      }
      return cases + " ELSE " + rest.apply(mean) + " END";
    }
  }
}
