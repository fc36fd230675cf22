package org.onsager.scorer.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A block of columns: every product of one column of each factor, the last factor changing fastest.
 *
 * @param term the name of the group that it belongs to
 * @param factors the names of one or more variables
 * @param references the categories among them whose first level has no column
 */
public record Product(String term, List<String> factors, List<String> references) {
  /** A product of k factors brings up to 3^k others with it. */
  public static final int MAX_FACTORS = 6;

  public Product {
    factors = List.copyOf(factors);
    references = List.copyOf(references);
  }

  /** Equal for the same factors in any order. */
  public List<String> key() {
    return factors.stream().sorted().toList();
  }

  /**
   * All that a product of these variables stands for, the simplest first: each factor is left out,
   * replaced by its linear part, or kept. None has a reference.
   */
  public static List<Product> within(List<Variable> variables) {
    List<Product> products = List.of(new Product("", List.of(), List.of()));
    for (Variable variable : variables) {
      List<Product> longer = new ArrayList<>(products);
      for (Product product : products) {
        String term = (product.factors.isEmpty() ? "" : product.term + "*") + variable.name();
        Stream.concat(variable.linearPart().stream(), Stream.of(variable.name()))
            .map(factor -> Stream.concat(product.factors.stream(), Stream.of(factor)).toList())
            .forEach(factors -> longer.add(new Product(term, factors, List.of())));
      }
      products = longer;
    }
    return products.stream()
        .skip(1)
        .sorted(Comparator.comparingInt(product -> product.factors.size()))
        .toList();
  }
}
