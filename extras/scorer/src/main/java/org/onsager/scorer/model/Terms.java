package org.onsager.scorer.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that follow those of the inputs: expansions, and products. */
public final class Terms {
  public static final Terms NONE = new Terms(List.of(), List.of());

  /** Even an empty column has a long name, moments, a coefficient and a line of output. */
  public static final double BYTES_PER_COLUMN = 600;

  private final List<Variable> variables;
  private final List<Product> products;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<List<String>> columns;

  /** Each variable comes after its argument. */
  public Terms(List<Variable> variables, List<Product> products) {
    this.variables = List.copyOf(variables);
    this.products = List.copyOf(products);
    variables.forEach(variable -> positions.put(variable.name(), positions.size()));

    this.columns = products.stream().map(this::nameColumns).toList();
  }

  public List<Variable> variables() {
    return variables;
  }

  public List<Product> products() {
    return products;
  }

  public boolean isEmpty() {
    return products.isEmpty();
  }

  /** The place of the variable with this name. */
  public int position(String name) {
    return Objects.requireNonNull(positions.get(name));
  }

  public Variable variable(String name) {
    return variables.get(position(name));
  }

  public List<String> names() {
    return columns.stream().flatMap(List::stream).toList();
  }

  /** The names of the columns of the product at this place. */
  public List<String> names(int product) {
    return columns.get(product);
  }

  private List<String> names(Product product, String factor) {
    List<String> all = variable(factor).names();
    return all.subList(product.references().contains(factor) ? 1 : 0, all.size());
  }

  private List<String> nameColumns(Product product) {
    List<String> names = names(product, product.factors().get(0));
    for (String factor : product.factors().subList(1, product.factors().size())) {
      List<String> next = names(product, factor);
      names = names.stream().flatMap(left -> next.stream().map(name -> left + "*" + name)).toList();
    }
    return names;
  }

  /** How many columns each term would have, found without naming them. */
  public static Map<String, Double> widths(List<Variable> variables, List<Product> products) {
    Map<String, Integer> sizes = new HashMap<>();
    variables.forEach(variable -> sizes.put(variable.name(), variable.names().size()));
    Map<String, Double> widths = new LinkedHashMap<>();
    for (Product product : products) {
      double width = 1;
      for (String factor : product.factors()) {
        width *= sizes.getOrDefault(factor, 0) - (product.references().contains(factor) ? 1 : 0);
      }
      widths.merge(product.term(), width, Double::sum);
    }
    return widths;
  }

  /** The inputs' groups and then the terms'. An input joins the first basis that it completes. */
  Map<String, List<String>> groups(List<Feature> features) {
    Map<String, String> joins = new HashMap<>();
    for (Product product : products) {
      if (product.factors().size() == 1) {
        variable(product.factors().get(0))
            .linearPart()
            .ifPresent(input -> joins.putIfAbsent(input, product.term()));
      }
    }
    Map<String, List<String>> groups = new LinkedHashMap<>();
    BiConsumer<String, List<String>> add =
        (name, names) -> groups.computeIfAbsent(name, key -> new ArrayList<>()).addAll(names);
    features.forEach(
        feature -> add.accept(joins.getOrDefault(feature.name(), feature.name()), feature.names()));
    for (int k = 0; k < products.size(); k++) {
      add.accept(products.get(k).term(), columns.get(k));
    }
    groups.values().removeIf(List::isEmpty);
    return groups;
  }

  /** The columns of a term, and of every simpler term and input that it stands for. */
  public List<String> within(String term, List<Feature> features) {
    Set<List<String>> keys = new HashSet<>();
    for (Product product : products) {
      if (product.term().equals(term)) {
        Product.within(product.factors().stream().map(this::variable).toList())
            .forEach(part -> keys.add(part.key()));
      }
    }
    return Stream.concat(
            features.stream()
                .filter(feature -> keys.contains(List.of(feature.name())))
                .map(Feature::names),
            IntStream.range(0, products.size())
                .filter(k -> keys.contains(products.get(k).key()))
                .mapToObj(columns::get))
        .flatMap(List::stream)
        .toList();
  }
}
