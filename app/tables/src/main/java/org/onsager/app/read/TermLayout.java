package org.onsager.app.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Terms;
import org.onsager.scorer.model.Variable;

/**
 * Adds a formula's terms to the layout of a table's inputs. A term that is free of the penalty
 * frees all that it stands for. A category then has a reference in a product wherever the model
 * holds the product of the other factors.
 */
final class TermLayout {
  private final Set<String> columns;
  private final TermLearner learner;
  private final Set<String> hidden;

  /**
   * Learns the terms.
   *
   * @param columns those that the formula names, as it spells them
   * @param names those of all inputs
   * @param ignored the inputs that were read for the formula alone
   */
  TermLayout(Formula formula, Map<String, Cases> columns, Set<String> names, Set<String> ignored) {
    this.columns = Set.copyOf(columns.keySet());
    this.learner = new TermLearner(formula, columns, names);
    this.hidden = new HashSet<>(ignored);
    learner.variables().forEach(variable -> variable.linearPart().ifPresent(hidden::remove));
  }

  List<Variable> variables() {
    return learner.variables();
  }

  /** The keys of the products that are free. */
  private Set<List<String>> free(Predicate<String> unpenalized) {
    Set<List<String>> free = new HashSet<>();
    for (Product product : learner.products()) {
      if (unpenalized.test(product.term())) {
        learner.within(product).forEach(part -> free.add(part.key()));
      }
    }
    return free;
  }

  /** The inputs that are free, by themselves or through a term. */
  Predicate<String> freeInputs(Predicate<String> unpenalized) {
    Set<List<String>> free = free(unpenalized);
    return name ->
        !hidden.contains(name) && (unpenalized.test(name) || free.contains(List.of(name)));
  }

  /**
   * The whole layout.
   *
   * @param inputs laid out with the {@link #freeInputs}
   * @param learned the {@link #variables}, or the like of them from other rows
   */
  Layout.Named after(
      Layout.Named inputs,
      List<Variable> learned,
      Predicate<String> unpenalized,
      boolean intercept) {
    List<Feature> features =
        inputs.features().stream()
            .map(feature -> feature.withHidden(hidden.contains(feature.name())))
            .toList();
    Map<String, Feature> named = new HashMap<>();
    features.forEach(feature -> named.put(feature.name(), feature));
    List<Variable> variables =
        learned.stream()
            .map(
                variable ->
                    variable instanceof Variable.Input input
                        ? new Variable.Input(
                            Objects.requireNonNull(named.get(input.name())), input.quantiles())
                        : variable)
            .toList();
    Predicate<String> freeInput = freeInputs(unpenalized);
    boolean constantIsFree =
        intercept
            || features.stream()
                .anyMatch(each -> each instanceof Feature.Category && freeInput.test(each.name()));
    List<Product> products = products(free(unpenalized), constantIsFree);
    Schemas.requireMemory(variables, products, 0, 0);
    return Schemas.distinct(
        new Layout.Named(
            features,
            inputs.offset(),
            inputs.imputed(),
            inputs.conventions(),
            new Terms(variables, products)));
  }

  private List<Product> products(Set<List<String>> free, boolean constantIsFree) {
    Set<String> categories =
        learner.variables().stream()
            .filter(variable -> variable.category().isPresent())
            .map(Variable::name)
            .collect(Collectors.toSet());
    // The keys of what the free columns span so far; the empty one is the constant.
    Set<List<String>> spanned = new HashSet<>(free);
    hidden.forEach(name -> spanned.remove(List.of(name)));
    if (constantIsFree) {
      spanned.add(List.of());
    }
    List<Product> products = new ArrayList<>();
    for (Product product : learner.products()) {
      if (product.factors().size() == 1 && columns.contains(product.factors().get(0))) {
        continue;
      }
      List<String> references = new ArrayList<>();
      for (String factor : product.factors()) {
        if (categories.contains(factor) && free.contains(product.key())) {
          // If the others' product is not spanned yet, all the levels together now span it.
          if (!spanned.add(product.key().stream().filter(name -> !name.equals(factor)).toList())) {
            references.add(factor);
          }
        }
      }
      products.add(new Product(product.term(), product.factors(), references));
    }
    return products;
  }
}
