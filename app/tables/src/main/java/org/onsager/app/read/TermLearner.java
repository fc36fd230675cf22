package org.onsager.app.read;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Range;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Transform;
import org.onsager.scorer.model.Variable;

/** Learns a formula's functions from the training rows, and lists the products that it implies. */
final class TermLearner {
  private final Map<String, Cases> columns;
  private final Set<String> names;

  /** By name, each after its argument. An input's feature is provisional. */
  private final Map<String, Variable> variables = new LinkedHashMap<>();

  /** Each scalar variable in the rows. */
  private final Map<String, Cases> values = new HashMap<>();

  private final Map<List<String>, Product> products = new LinkedHashMap<>();

  /** Distinct values in ascending order, and how many rows have each. */
  private record Tally(double[] values, double[] counts) {
    /** The least value that so large a share of the rows does not exceed. */
    double quantile(double share) {
      double left = share * Vectors.sum(counts);
      int k = 0;
      while (k < values.length - 1 && left > counts[k]) {
        left -= counts[k++];
      }
      return values[k];
    }
  }

  /**
   * Learns every term.
   *
   * @param columns those of the formula, by name
   * @param names those of all inputs
   */
  TermLearner(Formula formula, Map<String, Cases> columns, Set<String> names) {
    this.columns = columns;
    this.names = names;
    for (Formula.Term term : formula.terms()) {
      try {
        add(term);
      } catch (InvalidInputException e) {
        throw term.error(e.message());
      }
    }
  }

  List<Variable> variables() {
    return List.copyOf(variables.values());
  }

  /** Each once, with the inputs by themselves among them. None has a reference yet. */
  List<Product> products() {
    return List.copyOf(products.values());
  }

  List<Product> within(Product product) {
    return Product.within(
        product.factors().stream()
            .map(name -> Objects.requireNonNull(variables.get(name)))
            .toList());
  }

  private void add(Formula.Term term) {
    List<Variable> factors = term.factors().stream().map(this::variable).toList();
    if (factors.size() == 1 && factors.get(0) instanceof Variable.Input) {
      throw new InvalidInputException(
          "A column by itself is an input already. A term is a function or a product, as in"
              + " spline(a,4) or a*b.");
    }
    if (factors.stream().map(Variable::name).distinct().count() < factors.size()) {
      throw new InvalidInputException("It has a factor twice. For a square, write poly(a,2).");
    }
    for (Product product : Product.within(factors)) {
      if (names.contains(product.term()) && product.factors().size() > 1) {
        throw taken(product.term());
      }
      products.putIfAbsent(product.key(), product);
    }
  }

  private static InvalidInputException taken(String name) {
    return InvalidInputException.of(
        "There is a column called '%s' already. Rename it, or leave the term out.", name);
  }

  private Variable variable(Formula.Operand operand) {
    Cases cases = Objects.requireNonNull(columns.get(operand.column()));
    Column column = cases.column();
    Variable variable = variables.computeIfAbsent(column.name(), name -> input(cases));
    for (Formula.Call call : operand.calls()) {
      if (call.expansion().needsDates()
          && !(variable instanceof Variable.Input && column.dates())) {
        throw unsuited(
            call, "dates, as in 2024-01-31 or 2024-01-31T09:30:00Z", variable, "holds numbers");
      }
      if (!variable.isScalar()) {
        throw unsuited(call, "one column of numbers", variable, "is a whole basis");
      }
      String argument = variable.name();
      variable = known(call, argument).orElseGet(() -> learn(call, argument));
      variables.put(variable.name(), variable);
    }
    return variable;
  }

  private static InvalidInputException unsuited(
      Formula.Call call, String need, Variable argument, String unlessCategory) {
    String fault = argument.category().isPresent() ? "is a category" : unlessCategory;
    return InvalidInputException.of(
        "'%s' needs %s, and '%s' %s.", call.function(), need, argument.name(), fault);
  }

  private Variable input(Cases cases) {
    Column column = cases.column();
    if (column.isText()) {
      return new Variable.Input(
          new Feature.Category(
              column.name(), column.levels(), column.shares(cases.weights()), false),
          List.of());
    }
    values.put(column.name(), cases);
    Tally tally = tally(cases);
    int last = Variable.Input.QUANTILES - 1;
    return new Variable.Input(
        new Feature.Numeric(column.name(), 0),
        IntStream.rangeClosed(0, last).mapToObj(k -> tally.quantile((double) k / last)).toList());
  }

  /** The same function of the same argument, however it was spelled. */
  private Optional<Variable> known(Formula.Call call, String argument) {
    return variables.values().stream()
        .filter(
            variable ->
                variable instanceof Variable.Derived derived
                    && derived.argument().equals(argument)
                    && derived.expansion().equals(call.expansion().spec().toString()))
        .findFirst();
  }

  private Variable learn(Formula.Call call, String argument) {
    String name = call.name(argument);
    if (names.contains(name)) {
      throw taken(name);
    }
    Expansion expansion = call.expansion();
    Cases cases = Objects.requireNonNull(values.get(argument));
    requireDomain(name, argument, expansion, cases);
    Tally tally = tally(cases);
    Map<String, List<Double>> learned =
        Map.copyOf(expansion.learn(tally.values().clone(), tally.counts().clone()));
    if (!learned.values().stream().flatMap(List::stream).allMatch(Double::isFinite)) {
      throw InvalidInputException.of("What it learned is not finite. Rescale '%s'.", argument);
    }
    Basis basis = expansion.basis(learned);
    Transform transform = Schemas.transform(expansion, basis);
    Cases.Step step = new Cases.Step(expansion.spec().toString(), learned);
    Variable variable =
        new Variable.Derived(
            name,
            argument,
            expansion.spec().toString(),
            !Catalogue.isBuiltIn(expansion),
            learned,
            transform,
            basis instanceof Basis.Category all
                ? Optional.of(category(name, all, cases.through(step, transform)))
                : Optional.empty());
    if (variable.isScalar()) {
      Cases results = cases.through(step, transform);
      double[] distinct = tally(results).values();
      if (distinct.length == 1) {
        throw constant(name, Numbers.exact(distinct[0]));
      }
      values.put(name, results);
    }
    return variable;
  }

  private static void requireDomain(
      String name, String argument, Expansion expansion, Cases cases) {
    Range domain = expansion.domain();
    double[] cells = cases.cells();
    int[] outside =
        IntStream.range(0, cells.length)
            .filter(i -> !Double.isNaN(cells[i]) && !domain.contains(cells[i]))
            .toArray();
    if (outside.length > 0) {
      Message fault = Schemas.outside(name, argument, domain.toString(), cells[outside[0]]);
      throw new InvalidInputException(
          cases
              .place()
              .map(place -> fault.within(place.apply(outside[0]), ": "))
              .orElse(fault)
              .mend(
                  "%s, or change the term%s.",
                  cases.place().isEmpty()
                      ? "Correct such rows"
                      : outside.length == 1
                          ? "Correct that row"
                          : "In all, " + outside.length + " rows are outside. Correct them",
                  expansion.spec().arguments().isEmpty()
                      ? ""
                      : " or its " + Names.list(expansion.spec().arguments().keySet())));
    }
  }

  private static Feature.Category category(String name, Basis.Category all, Cases positions) {
    double[] cells = positions.cells();
    double[] totals = new double[all.levels().size()];
    for (int i = 0; i < cells.length; i++) {
      if (!Double.isNaN(cells[i])) {
        totals[(int) cells[i]] += positions.weights()[i];
      }
    }
    List<Integer> seen =
        IntStream.range(0, totals.length).filter(k -> totals[k] > 0).boxed().toList();
    if (seen.size() == 1) {
      throw constant(name, all.levels().get(seen.get(0)));
    }
    double sum = Vectors.sum(totals);
    return new Feature.Category(
        name,
        seen.stream().map(all.levels()::get).toList(),
        seen.stream().map(k -> totals[k] / sum).toList(),
        false);
  }

  private static InvalidInputException constant(String name, String value) {
    return InvalidInputException.of("'%s' is %s in every training row. Leave it out.", name, value);
  }

  private static Tally tally(Cases cases) {
    double[] cells = cases.cells();
    double[] distinct = Vectors.distinct(cells);
    double[] totals = new double[distinct.length];
    for (int i = 0; i < cells.length; i++) {
      if (!Double.isNaN(cells[i])) {
        totals[Arrays.binarySearch(distinct, cells[i])] += cases.counts()[i];
      }
    }
    return new Tally(distinct, totals);
  }
}
