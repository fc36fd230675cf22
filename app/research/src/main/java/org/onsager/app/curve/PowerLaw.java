package org.onsager.app.curve;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.app.sweep.Row;
import org.onsager.core.linear.Vectors;

/** The least-squares line of log y on log n, kept in the rows under keys that extend y's. */
final class PowerLaw {
  static final String ACROSS = "samples";

  private PowerLaw() {}

  static String fit(String key) {
    return key + "Fit";
  }

  static String exponent(String key) {
    return key + "Exponent";
  }

  static String theory(String key) {
    return key + "TheoryExponent";
  }

  static String bound(String key) {
    return key + "BoundExponent";
  }

  static List<String> columns(String key) {
    return List.of(fit(key), exponent(key), theory(key));
  }

  /**
   * The rows with the line, or unchanged if they are too few or any has no positive answer.
   *
   * @param theory the exponent to set beside the fitted one; NaN if there is none
   */
  static List<Row> fitted(List<Row> rows, String key, double theory) {
    return fitted(rows, key, theory, Double.NaN);
  }

  /** The same with the exponent of a worst-case bound too, which is kept and not drawn. */
  static List<Row> fitted(List<Row> rows, String key, double theory, double bound) {
    if (rows.size() < 2
        || !rows.stream().allMatch(row -> row.converged() && row.number(key).orElse(0) > 0)) {
      return rows;
    }
    double[] x = logarithms(rows, ACROSS);
    double[] y = logarithms(rows, key);
    double[] centred = Vectors.plus(x, -Vectors.mean(x), Vectors.filled(x.length, 1));
    double slope =
        Vectors.sum(Vectors.product(centred, y)) / Vectors.sum(Vectors.product(centred, centred));
    return IntStream.range(0, x.length)
        .mapToObj(
            i ->
                RowBuilder.from(rows.get(i))
                    .number(fit(key), Math.exp(Vectors.mean(y) + slope * centred[i]))
                    .number(exponent(key), slope)
                    .number(theory(key), theory)
                    .number(bound(key), bound)
                    .build(true, rows.get(i).note()))
        .toList();
  }

  private static double[] logarithms(List<Row> rows, String key) {
    return rows.stream().mapToDouble(row -> Math.log(row.number(key).orElseThrow())).toArray();
  }

  /**
   * The exponent and the theory's, as in "−0.43 (−0.50)"; empty if the row has no line for the key.
   */
  static Optional<String> describe(String key, Row row) {
    OptionalDouble theory = row.number(theory(key));
    return row.number(exponent(key)).stream()
        .mapToObj(
            slope ->
                signed(slope)
                    + (theory.isPresent() ? " (" + signed(theory.getAsDouble()) + ")" : ""))
        .findFirst();
  }

  private static String signed(double value) {
    return String.format(Locale.ROOT, "%.2f", value).replace('-', '−');
  }
}
