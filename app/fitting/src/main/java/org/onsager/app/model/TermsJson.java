package org.onsager.app.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Feature;
import org.onsager.app.schema.Product;
import org.onsager.app.schema.Terms;
import org.onsager.app.schema.Variable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;

/** The "terms" of a model file's schema. */
final class TermsJson {
  private TermsJson() {}

  static JsonObject write(Terms terms) {
    List<JsonObject> inputs = new ArrayList<>();
    List<JsonObject> functions = new ArrayList<>();
    for (Variable variable : terms.variables()) {
      JsonObject json = new JsonObject().with("name", variable.name());
      if (variable instanceof Variable.Derived derived) {
        functions.add(write(derived, json));
      } else if (variable instanceof Variable.Input input) {
        inputs.add(input.isScalar() ? json.with("quantiles", array(input.quantiles())) : json);
      }
    }
    return new JsonObject()
        .with("inputs", inputs)
        .with("functions", functions)
        .with(
            "products",
            terms.products().stream()
                .map(
                    product ->
                        new JsonObject()
                            .with("term", product.term())
                            .with("factors", product.factors())
                            .with("references", product.references()))
                .toList());
  }

  private static JsonObject write(Variable.Derived derived, JsonObject named) {
    Map<String, double[]> learned = new TreeMap<>();
    derived.learned().forEach((key, numbers) -> learned.put(key, array(numbers)));
    JsonObject json =
        named
            .with("argument", derived.argument())
            .with("expansion", derived.expansion().spec())
            .with("learned", learned);
    return derived
        .category()
        .map(each -> json.with("levels", each.levels()).with("shares", array(each.shares())))
        .orElse(json);
  }

  private static double[] array(List<Double> numbers) {
    return numbers.stream().mapToDouble(Double::doubleValue).toArray();
  }

  static Terms read(JsonValue json, List<Feature> features, Context context) {
    json.withKeys("inputs", "functions", "products");
    Map<String, Variable> variables = new LinkedHashMap<>();
    BiConsumer<JsonValue, Variable> add =
        (entry, variable) ->
            entry.get("name").require(variables.put(variable.name(), variable) == null, "unique");
    for (JsonValue entry : json.get("inputs").list(each -> each)) {
      add.accept(entry, readInput(entry, features));
    }
    for (JsonValue entry : json.get("functions").list(each -> each)) {
      add.accept(entry, readFunction(entry, variables, context));
    }
    List<Product> products = json.get("products").list(entry -> readProduct(entry, variables));
    json.get("products").require(!products.isEmpty(), "one or more");
    return new Terms(List.copyOf(variables.values()), products);
  }

  private static Variable readInput(JsonValue json, List<Feature> features) {
    String name = json.get("name").text();
    Optional<Feature> feature = features.stream().filter(f -> f.name().equals(name)).findFirst();
    json.get("name").require(feature.isPresent(), "that of a column");
    if (feature.orElseThrow() instanceof Feature.Category) {
      json.withKeys("name");
      return new Variable.Input(feature.orElseThrow(), List.of());
    }
    JsonValue quantiles = json.withKeys("name", "quantiles").get("quantiles");
    List<Double> numbers = quantiles.list(JsonValue::number);
    quantiles.require(numbers.size() == Variable.Input.QUANTILES, "five numbers");
    return new Variable.Input(feature.orElseThrow(), numbers);
  }

  private static Variable readFunction(
      JsonValue json, Map<String, Variable> earlier, Context context) {
    String name = json.get("name").text();
    String argument = json.get("argument").text();
    Variable source = earlier.get(argument);
    json.get("argument")
        .require(source != null && source.isScalar(), "an input or earlier function of one number");
    Expansion expansion = context.create(Expansion.KIND, json.get("expansion").text());
    Map<String, List<Double>> learned = new TreeMap<>();
    for (String key : json.get("learned").keys()) {
      learned.put(key, json.get("learned").get(key).list(JsonValue::number));
    }
    Basis basis;
    try {
      basis = expansion.basis(learned);
    } catch (InvalidInputException e) {
      throw e.within("In what '" + name + "' learned: ");
    }
    if (!(basis instanceof Basis.Category all)) {
      json.withKeys("name", "argument", "expansion", "learned");
      return new Variable.Derived(name, argument, expansion, learned, basis, Optional.empty());
    }
    json.withKeys("name", "argument", "expansion", "learned", "levels", "shares");
    List<String> levels = json.get("levels").list(JsonValue::text);
    json.get("levels")
        .require(all.levels().containsAll(levels), "among " + Names.list(all.levels()));
    Feature.Category category =
        new Feature.Category(name, levels, json.get("shares").list(JsonValue::number), false);
    return new Variable.Derived(name, argument, expansion, learned, basis, Optional.of(category));
  }

  private static Product readProduct(JsonValue json, Map<String, Variable> variables) {
    json.withKeys("term", "factors", "references");
    List<String> factors = json.get("factors").list(JsonValue::text);
    json.get("factors")
        .require(
            !factors.isEmpty()
                && factors.size() <= Product.MAX_FACTORS
                && variables.keySet().containsAll(factors),
            "1 to " + Product.MAX_FACTORS + " of the inputs and functions");
    List<String> references = json.get("references").list(JsonValue::text);
    json.get("references")
        .require(
            factors.containsAll(references)
                && references.stream()
                    .map(name -> Objects.requireNonNull(variables.get(name)))
                    .allMatch(variable -> variable.category().isPresent()),
            "categories among the factors");
    return new Product(json.get("term").text(), factors, references);
  }
}
