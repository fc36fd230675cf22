package org.onsager.scorer.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.json.Spelling;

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
            .with("expansion", derived.expansion())
            .with("learned", learned);
    return derived
        .category()
        .map(each -> json.with("levels", each.levels()).with("shares", array(each.shares())))
        .orElse(json);
  }

  private static double[] array(List<Double> numbers) {
    return numbers.stream().mapToDouble(Double::doubleValue).toArray();
  }

  static Terms read(JsonValue json, List<Feature> features, ModelFile file) {
    json.withKeys("inputs", "functions", "products");
    Map<String, Variable> variables = new LinkedHashMap<>();
    BiConsumer<JsonValue, Variable> add =
        (entry, variable) ->
            entry.get("name").require(variables.put(variable.name(), variable) == null, "unique");
    for (JsonValue entry : json.get("inputs").list(each -> each)) {
      add.accept(entry, readInput(entry, features));
    }
    for (JsonValue entry : json.get("functions").list(each -> each)) {
      add.accept(entry, readFunction(entry, variables, file));
    }
    List<Product> products = json.get("products").list(entry -> readProduct(entry, variables));
    json.get("products").require(!products.isEmpty(), "one or more");
    List<Variable> all = List.copyOf(variables.values());
    json.requireMemory(
        Terms.BYTES_PER_COLUMN
            * Terms.widths(all, products).values().stream().reduce(0.0, Double::sum));
    return new Terms(all, products);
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
      JsonValue json, Map<String, Variable> earlier, ModelFile file) {
    String name = json.get("name").text();
    String argument = json.get("argument").text();
    Variable source = earlier.get(argument);
    json.get("argument")
        .require(source != null && source.isScalar(), "an input or earlier function of one number");
    Part expansion = file.part("expansion", json.get("expansion"));
    Map<String, List<Double>> learned =
        new TreeMap<>(json.get("learned").map(each -> each.list(JsonValue::number)));
    Transform transform = file.resolver().transform(name, expansion, json.get("learned"));
    Optional<Feature.Category> category = Optional.empty();
    if (transform.levels().isEmpty()) {
      json.withKeys("name", "argument", "expansion", "learned");
    } else {
      json.withKeys("name", "argument", "expansion", "learned", "levels", "shares");
      category = Optional.of(SchemaJson.readCategory(json, false));
      json.get("levels")
          .require(
              transform.levels().containsAll(category.get().levels()),
              "among " + Spelling.list(transform.levels()));
    }
    return new Variable.Derived(
        name,
        argument,
        expansion.spec().text(),
        file.resolver().isPlugin(expansion),
        learned,
        transform,
        category);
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
