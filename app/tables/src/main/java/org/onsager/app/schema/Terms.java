package org.onsager.app.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;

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
    requireMemory(0, 0);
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

  /** Refuses the terms unless their columns fit in the heap, with so many bytes for these rows. */
  public void requireMemory(int rows, double bytes) {
    Map<String, Double> widths = new LinkedHashMap<>();
    for (Product product : products) {
      double width = 1;
      for (String factor : product.factors()) {
        width *= names(product, factor).size();
      }
      widths.merge(product.term(), width, Double::sum);
    }
    double width = widths.values().stream().mapToDouble(Double::doubleValue).sum();
    double needed = bytes + BYTES_PER_COLUMN * width;
    if (!Memory.fits(needed)) {
      Map.Entry<String, Double> widest =
          Collections.max(widths.entrySet(), Map.Entry.comparingByValue());
      String count =
          String.format(Locale.ROOT, " adds %,.0f columns", width)
              + (widths.size() > 1
                  ? String.format(Locale.ROOT, ", %,.0f of them", widest.getValue())
                  : "")
              + (" for '" + widest.getKey() + "'. ");
      throw new InvalidInputException(
          Message.of(
                  Options.EXPAND,
                  count,
                  Memory.shortage(needed, rows == 0 ? "That" : "For " + rows + " rows that"),
                  ".")
              .mend(
                  "Leave the term out, merge levels, or raise the limit, as in"
                      + " ONSAGER_OPTS=-Xmx16g."));
    }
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
