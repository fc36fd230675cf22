package org.onsager.app.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.Encoding;

/**
 * The rows that a linear model's terms have in a rating table, as weights on its columns. A spline
 * or a polynomial is given by its values, since nobody can work out its columns by hand.
 *
 * @param gaps the inputs that had missing cells in training
 * @param means of some columns
 */
record LinearPlaces(Layout layout, Set<String> gaps, Map<String, Double> means) {
  /** The steps across the range of a term's one basis, and of each of several. */
  private static final int STEPS = 40;

  private static final int CROSSED_STEPS = 8;

  /** So many values of an input stand for its distribution. */
  private static final int SAMPLE = 1000;

  /** By term, in the order of the columns. */
  Map<String, List<Place<String>>> byTerm() {
    Map<String, List<Variable>> factors = new HashMap<>();
    if (layout instanceof Layout.Named named) {
      for (Feature feature : named.features()) {
        factors.put(feature.name(), List.of(new Variable.Input(feature, List.of())));
      }
      for (Product product : named.terms().products()) {
        // A term's other products have a linear part in place of a basis.
        factors.merge(
            product.term(),
            product.factors().stream().map(named.terms()::variable).toList(),
            (one, other) -> bases(one) > bases(other) ? one : other);
      }
    }
    Map<String, List<Place<String>>> places = new LinkedHashMap<>();
    layout
        .groups()
        .forEach(
            (term, columns) ->
                places.put(
                    term,
                    places(
                        factors.getOrDefault(
                            term,
                            List.of(new Variable.Input(new Feature.Numeric(term, 0), List.of()))),
                        Set.copyOf(columns))));
    return places;
  }

  private static long bases(List<Variable> factors) {
    return factors.stream().filter(LinearPlaces::isBasis).count();
  }

  private static boolean isBasis(Variable variable) {
    return !variable.isScalar() && variable.category().isEmpty();
  }

  /** A weight counts only on the term's own columns, which a reference level is not among. */
  private List<Place<String>> places(List<Variable> factors, Set<String> columns) {
    int steps = bases(factors) > 1 ? CROSSED_STEPS : STEPS;
    return factors.stream()
        .map(factor -> along(factor, steps))
        .reduce((slow, fast) -> Place.crossed(slow, fast, (left, right) -> left + "*" + right))
        .orElseThrow()
        .stream()
        .map(
            place -> {
              Map<String, Double> own = new HashMap<>(place.weights());
              own.keySet().retainAll(columns);
              return new Place<>(place.cells(), own, place.share());
            })
        .toList();
  }

  private List<Place<String>> along(Variable variable, int steps) {
    Variable scalar = isBasis(variable) ? argument(variable) : variable;
    CellNames names =
        new CellNames(
            scalar.name(),
            scalar instanceof Variable.Input input
                && input.feature() instanceof Feature.Numeric number
                && number.dates());
    Feature input = root(variable).feature();
    List<Place<String>> places = new ArrayList<>();
    Map<String, Double> missing = new HashMap<>();
    if (variable.category().isPresent()) {
      Feature.Category category = variable.category().get();
      for (String column : category.indicators()) {
        int k = places.size();
        double share = category.shares().get(k);
        places.add(
            new Place<>(
                List.of(names.level(category.levels().get(k))), Map.of(column, 1.0), share));
        missing.put(column, share);
      }
      if (category.marksMissing()) {
        return places;
      }
    } else {
      if (isBasis(variable)) {
        for (double x : grid((Variable.Derived) variable, steps)) {
          places.add(Place.of(names.knot(x), columns(variable, x)));
        }
      } else {
        places.add(Place.of(names.perUnit(), Map.of(variable.name(), 1.0)));
      }
      if (gaps.contains(input.name())) {
        missing.putAll(columns(variable, value(scalar, ((Feature.Numeric) input).mean())));
      }
    }
    if (gaps.contains(input.name())) {
      String indicator = Encoding.indicator(input.name(), Feature.MISSING);
      missing.put(indicator, 1.0);
      places.add(
          new Place<>(
              List.of(names.words(CellNames.MISSING)),
              missing,
              means.getOrDefault(indicator, Double.NaN)));
    }
    return places;
  }

  /** Those of a number at its value, or of a basis and its linear part at its argument's. */
  private static Map<String, Double> columns(Variable variable, double x) {
    Map<String, Double> columns = new HashMap<>();
    double[] values =
        isBasis(variable)
            ? ((Variable.Derived) variable).transform().values().get().apply(x)
            : new double[] {x};
    variable.names().forEach(name -> columns.put(name, values[columns.size()]));
    variable.linearPart().ifPresent(name -> columns.put(name, x));
    return columns;
  }

  /** Round values of its argument, which are closer where the training rows were. */
  private double[] grid(Variable.Derived basis, int steps) {
    List<Double> quantiles = root(basis).quantiles();
    int parts = quantiles.size() - 1;
    double[] sample =
        IntStream.rangeClosed(0, SAMPLE)
            .mapToDouble(
                k -> {
                  int part = Math.min(parts - 1, k * parts / SAMPLE);
                  double low = quantiles.get(part);
                  return low
                      + ((double) k * parts / SAMPLE - part) * (quantiles.get(part + 1) - low);
                })
            .map(x -> value(argument(basis), x))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    double[] points =
        Vectors.distinct(Vectors.of(steps + 1, k -> sample[k * (sample.length - 1) / steps]));
    int last = points.length - 1;
    return IntStream.rangeClosed(0, last)
        .mapToDouble(
            k -> {
              double gap =
                  last == 0 ? 1 : k == 0 ? points[1] - points[0] : points[k] - points[k - 1];
              return BigDecimal.valueOf(points[k])
                  .setScale(
                      -(int) Math.floor(Math.log10(gap)),
                      k == 0
                          ? RoundingMode.FLOOR
                          : k == last ? RoundingMode.CEILING : RoundingMode.HALF_EVEN)
                  .doubleValue();
            })
        .filter(basis.transform().domain())
        .sorted()
        .distinct()
        .toArray();
  }

  /** That of a variable which is one number, where its input is x; NaN outside its domain. */
  private double value(Variable variable, double x) {
    if (!(variable instanceof Variable.Derived function)) {
      return x;
    }
    double argument = value(argument(function), x);
    return function.transform().domain().test(argument)
        ? function.transform().values().get().apply(argument)[0]
        : Double.NaN;
  }

  private Variable argument(Variable function) {
    return ((Layout.Named) layout).terms().variable(((Variable.Derived) function).argument());
  }

  private Variable.Input root(Variable variable) {
    return variable instanceof Variable.Input input ? input : root(argument(variable));
  }
}
