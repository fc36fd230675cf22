package org.onsager.app.report;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.ReferenceLevels;
import org.onsager.app.model.FittedModel;
import org.onsager.core.function.Responses;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Terms;

/**
 * A model's own coefficients, restated as its intervals are: a level against its reference, and a
 * class against the first. The predictions are the same.
 */
final class OwnEffects {
  /** For each column, the columns of single variables whose product it is. */
  private final Map<String, Set<String>> factors = new HashMap<>();

  /** For the indicator of each first level, those of the other levels. */
  private final Map<String, List<String>> otherLevels = new HashMap<>();

  /** The columns that have an interval, by their factors. */
  private final Map<Set<String>, String> kept = new HashMap<>();

  /** Without an intercept, the levels of the category that stands in for it. */
  private List<String> constant = List.of();

  private final Map<String, Double> effects = new HashMap<>();

  OwnEffects(FitOutcome fit, int output) {
    FittedModel model = fit.model();
    Layout layout = model.schema().layout();
    Set<String> tested =
        ReferenceLevels.of(layout, fit.hasIntercept() || !model.criterion().hasIntercept())
            .keySet();
    layout.names().forEach(name -> factors.put(name, Set.of(name)));
    if (layout instanceof Layout.Named named) {
      for (Feature feature : named.features()) {
        if (feature instanceof Feature.Category category && category.firstEncoded() == 0) {
          addLevels(category.names());
          if (!category.names().isEmpty() && tested.containsAll(category.names())) {
            constant = category.names();
          }
        }
      }
      addProducts(named.terms());
    }
    tested.forEach(name -> kept.put(factors.getOrDefault(name, Set.of(name)), name));
    add(model.coefficients(model.predictors().get(output)), 1);
    if (model.fits(Responses.Kind.CLASSES)) {
      add(model.coefficients(model.predictors().get(0)), -1);
    }
  }

  /** That of a column which has an interval. */
  double of(String column) {
    return effects.getOrDefault(column, 0.0);
  }

  private void addLevels(List<String> levels) {
    if (!levels.isEmpty()) {
      otherLevels.put(levels.get(0), levels.subList(1, levels.size()));
    }
  }

  private void addProducts(Terms terms) {
    terms.variables().stream()
        .filter(variable -> variable.category().isPresent())
        .forEach(variable -> addLevels(variable.names()));
    for (int k = 0; k < terms.products().size(); k++) {
      Product product = terms.products().get(k);
      List<Set<String>> columns = List.of(Set.of());
      for (String factor : product.factors()) {
        List<String> all = terms.variable(factor).names();
        List<String> own = all.subList(product.references().contains(factor) ? 1 : 0, all.size());
        columns =
            columns.stream().flatMap(left -> own.stream().map(name -> with(left, name))).toList();
      }
      for (int j = 0; j < columns.size(); j++) {
        factors.put(terms.names(k).get(j), columns.get(j));
      }
    }
  }

  private void add(Map<String, Double> coefficients, double sign) {
    coefficients.forEach((name, value) -> add(factors.getOrDefault(name, Set.of()), sign * value));
  }

  /** The indicator of a first level is 1 less those of the others. */
  private void add(Set<String> product, double value) {
    String column = kept.get(product);
    if (column != null) {
      effects.merge(column, value, Double::sum);
    } else if (product.isEmpty()) {
      constant.forEach(level -> effects.merge(level, value, Double::sum));
    } else {
      product.stream()
          .filter(otherLevels::containsKey)
          .sorted()
          .findFirst()
          .ifPresent(
              first -> {
                Set<String> rest = new HashSet<>(product);
                rest.remove(first);
                add(rest, value);
                otherLevels
                    .getOrDefault(first, List.of())
                    .forEach(level -> add(with(rest, level), -value));
              });
    }
  }

  private static Set<String> with(Set<String> product, String factor) {
    return Stream.concat(product.stream(), Stream.of(factor)).collect(Collectors.toSet());
  }
}
