package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Contrasts;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Terms;

/**
 * Under a penalty every level of a category has a column, and only their differences mean anything.
 * This finds the columns that an unpenalised fit would have, where the first level is the
 * reference.
 */
public final class ReferenceLevels {
  private final Map<String, String> names = new LinkedHashMap<>();

  /** The keys of the products that the columns so far span; the empty one is the constant. */
  private final Set<List<String>> spanned = new HashSet<>();

  private ReferenceLevels() {}

  /**
   * Each column that stays, with the name of what its coefficient then means, such as {@code
   * region=south vs north}.
   *
   * @param constant whether the model has an intercept, or needs none
   */
  public static Map<String, String> of(Layout layout, boolean constant) {
    ReferenceLevels levels = new ReferenceLevels();
    if (constant) {
      levels.spanned.add(List.of());
    }
    if (layout instanceof Layout.Named named) {
      named.features().forEach(levels::add);
      levels.add(named.terms());
    } else {
      levels.keep(layout.names(), List.of());
    }
    return levels.names;
  }

  /** Names the reference in each of a model's terms that has one, also after an output's label. */
  public static UnaryOperator<String> naming(FittedModel model) {
    ReferenceLevels levels = new ReferenceLevels();
    if (model.schema().layout() instanceof Layout.Named named) {
      for (Feature feature : named.features()) {
        if (feature instanceof Feature.Category category && category.reference()) {
          levels.keep(category.names(), List.of(category));
        }
      }
      Terms terms = named.terms();
      for (Product product : terms.products()) {
        levels.keep(
            new Terms(terms.variables(), List.of(product)).names(),
            product.references().stream()
                .flatMap(factor -> terms.variable(factor).category().stream())
                .toList());
      }
    }
    return term ->
        Stream.concat(Stream.of(""), model.labels().stream().map(label -> label + ":"))
            .filter(
                prefix ->
                    term.startsWith(prefix)
                        && levels.names.containsKey(term.substring(prefix.length())))
            .map(prefix -> prefix + levels.names.get(term.substring(prefix.length())))
            .findFirst()
            .orElse(term);
  }

  private void add(Feature feature) {
    List<String> own = feature.names();
    if (feature instanceof Feature.Category category
        && category.firstEncoded() == 0
        && !spanned.add(List.of())) {
      keep(own.subList(1, own.size()), List.of(category));
    } else {
      keep(own, List.of());
    }
    if (feature instanceof Feature.Category category
        ? !category.hidden()
        : own.contains(feature.name())) {
      spanned.add(List.of(feature.name()));
    }
  }

  private void add(Terms terms) {
    terms.products().forEach(product -> spanned.add(product.key()));
    for (Product product : terms.products()) {
      List<String> references = new ArrayList<>(product.references());
      List<Feature.Category> dropped = new ArrayList<>();
      for (String factor : product.factors()) {
        Optional<Feature.Category> category = terms.variable(factor).category();
        if (category.isPresent()
            && !references.contains(factor)
            && !spanned.add(product.key().stream().filter(name -> !name.equals(factor)).toList())) {
          references.add(factor);
          dropped.add(category.get());
        }
      }
      keep(
          new Terms(
                  terms.variables(),
                  List.of(new Product(product.term(), product.factors(), references)))
              .names(),
          dropped);
    }
  }

  private void keep(List<String> columns, List<Feature.Category> dropped) {
    List<String> references = dropped.stream().map(category -> category.levels().get(0)).toList();
    columns.forEach(column -> names.put(column, Contrasts.name(column, references)));
  }
}
