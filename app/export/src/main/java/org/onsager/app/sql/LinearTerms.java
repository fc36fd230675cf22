package org.onsager.app.sql;

import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.polynomial;
import static org.onsager.app.sql.Query.sum;
import static org.onsager.app.sql.Query.text;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.CalendarField;

/** The terms of a linear link. */
record LinearTerms(Query query, Cells cells, Layout.Named layout) {
  /** One for each input and each product, of which many may be zero. */
  List<String> of(double[] coefficients) {
    List<List<Factor>> products = new ArrayList<>();
    layout
        .features()
        .forEach(
            feature ->
                products.add(
                    List.of(
                        feature instanceof Feature.Category category
                            ? indicators(category, category.firstEncoded())
                            : columns((Feature.Numeric) feature))));
    for (Product product : layout.terms().products()) {
      products.add(
          product.factors().stream()
              .map(
                  name ->
                      factor(
                          layout.terms().variable(name),
                          product.references().contains(name) ? 1 : 0))
              .toList());
    }
    List<String> terms = new ArrayList<>();
    int start = 0;
    for (List<Factor> factors : products) {
      int end = start + factors.stream().mapToInt(Factor::width).reduce(1, Math::multiplyExact);
      terms.add(Factor.contract(factors, Arrays.copyOfRange(coefficients, start, end)));
      start = end;
    }
    return terms;
  }

  private Factor columns(Feature.Numeric input) {
    List<Supplier<String>> both =
        List.of(
            () -> cells.number(input).value(),
            () -> "CASE WHEN " + cells.number(input).missing() + " THEN 1.0 ELSE 0.0 END");
    return new Factor.Columns(both.subList(input.hidden() ? 1 : 0, input.marksMissing() ? 2 : 1));
  }

  private Factor indicators(Feature.Category category, int first) {
    return new Factor.Indicators(
        () -> cells.level(category),
        category.levels().stream().map(Query::text).toList(),
        category.shares(),
        first,
        Optional.of(text("")).filter(unused -> !layout.imputed()));
  }

  private Factor factor(Variable variable, int first) {
    if (variable instanceof Variable.Derived derived && derived.plugin()) {
      throw SqlModel.refusal("expansion", derived.expansion());
    }
    if (variable.category().isEmpty()) {
      return new Factor.Columns(
          IntStream.range(0, variable.names().size())
              .<Supplier<String>>mapToObj(k -> () -> column(variable, k).value())
              .toList());
    }
    Feature.Category category = variable.category().get();
    if (!(variable instanceof Variable.Derived derived)) {
      return indicators(category, first);
    }
    Supplier<String> key =
        () -> {
          Cells.Value part = column(derived, 0);
          return "CASE WHEN "
              + part.missing()
              + " THEN -1 ELSE COALESCE("
              + part.value()
              + ", -2) END";
        };
    return new Factor.Indicators(
        key,
        category.levels().stream()
            .map(level -> Integer.toString(derived.transform().levels().indexOf(level)))
            .toList(),
        category.shares(),
        first,
        Optional.of("-2"));
  }

  private Cells.Value column(Variable variable, int column) {
    if (!(variable instanceof Variable.Derived derived)) {
      return cells.number((Feature.Numeric) ((Variable.Input) variable).feature());
    }
    Cells.Value argument = column(layout.terms().variable(derived.argument()), 0);
    String x = argument.value();
    Spec spec = Spec.parse(derived.expansion());
    Function<String, double[]> learned =
        key -> Doubles.toArray(derived.learned().getOrDefault(key, List.of()));
    String formula =
        switch (spec.name()) {
          case "log" ->
              Formulas.log(
                  sum(
                      List.of(
                          x,
                          number(
                              Double.parseDouble(spec.arguments().getOrDefault("shift", "0"))))));
          case "poly" ->
              orthogonal(x, learned.apply("centers"), learned.apply("scales"), column + 2);
          case "spline" ->
              spline(
                  x,
                  learned.apply("knots"),
                  at -> derived.transform().values().get().apply(at)[column]);
          default -> Dates.field(query, CalendarField.named(spec.name()).orElseThrow(), x);
        };
    return new Cells.Value(query.define(derived.name(), formula), argument.missing());
  }

  /**
   * The polynomial of this degree in the {@link org.onsager.scorer.row.Recurrence}, in powers of
   * the first.
   */
  private static String orthogonal(String x, double[] centres, double[] scales, int degree) {
    double[] previous = Vectors.unit(degree + 1, 0);
    double[] current = Vectors.unit(degree + 1, 1);
    for (int k = 1; k < degree; k++) {
      double[] next =
          Vectors.plus(Vectors.scaled(centres[0] - centres[k], current), -scales[k - 1], previous);
      for (int power = 1; power <= degree; power++) {
        next[power] += scales[0] * current[power - 1];
      }
      previous = current;
      current = Vectors.scaled(1 / scales[k], next);
    }
    return polynomial(current, share(x, centres[0], scales[0]));
  }

  /** A cubic through four values between each two knots, and a line beyond them. */
  private static String spline(String x, double[] knots, DoubleUnaryOperator function) {
    int last = knots.length - 1;
    double span = knots[last] - knots[0];
    StringBuilder cases =
        new StringBuilder(
            "CASE WHEN "
                + x
                + " < "
                + number(knots[0])
                + " THEN "
                + line(x, knots[0], -span, function));
    for (int k = 0; k < last; k++) {
      double from = knots[k];
      double step = (knots[k + 1] - from) / 3;
      double[] y = Vectors.of(4, j -> function.applyAsDouble(from + j * step));
      double first = y[1] - y[0];
      double second = y[2] - 2 * y[1] + y[0];
      double third = y[3] - 3 * y[2] + 3 * y[1] - y[0];
      cases.append(
          " WHEN "
              + x
              + " < "
              + number(knots[k + 1])
              + " THEN "
              + polynomial(
                  new double[] {
                    y[0], first - second / 2 + third / 3, (second - third) / 2, third / 6
                  },
                  share(x, from, step)));
    }
    return cases
        + " WHEN "
        + x
        + " >= "
        + number(knots[last])
        + " THEN "
        + line(x, knots[last], span, function)
        + " END";
  }

  private static String line(String x, double from, double step, DoubleUnaryOperator function) {
    double start = function.applyAsDouble(from);
    return polynomial(
        new double[] {start, function.applyAsDouble(from + step) - start}, share(x, from, step));
  }

  /** How many steps x lies past a point. */
  static String share(String x, double from, double step) {
    return "((" + x + " - " + number(from) + ") / " + number(step) + ")";
  }
}
