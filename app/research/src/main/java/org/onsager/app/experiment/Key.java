package org.onsager.app.experiment;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.curve.SpecGrid;
import org.onsager.app.io.Option;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.JsonNode;

/**
 * A key of an experiment file, and how its value is read. Nothing is coerced.
 *
 * @param reader throws {@link InvalidInputException} for a bad value
 * @param asGrid for a plugin's key, the same key read with the grids in its specification
 */
record Key<T>(String name, Function<JsonNode, T> reader, Optional<Key<SpecGrid>> asGrid) {
  /** Every kind of series that draws random numbers takes this key, which a flag can override. */
  static final Key<Long> SEED = whole("seed");

  static final Key<Integer> SIZE = count("size");
  static final Key<Integer> TRIALS = count("trials");

  Key(String name, Function<JsonNode, T> reader) {
    this(name, reader, Optional.empty());
  }

  static Key<String> text(String name) {
    return new Key<>(name, node -> checked(node, node.isString(), "text in quotes").stringValue());
  }

  static Key<List<String>> texts(String name) {
    return new Key<>(
        name,
        node ->
            checked(
                    node,
                    node.isArray() && node.valueStream().allMatch(JsonNode::isString),
                    "an array of texts in quotes")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList());
  }

  /** A setting of a fit that names no plugin and is no number. */
  static <T> Key<T> of(Option<T> option) {
    String name = option.key();
    Key<List<String>> words =
        switch (option.type().shape()) {
          case SWITCH -> flag(name).map(on -> List.of(on.toString()));
          case ONE, REPEATED -> text(name).map(List::of);
          case LIST, OPTIONAL_LIST, LISTS -> texts(name);
        };
    return words.map(given -> option.type().parser().apply(given, null));
  }

  static Key<Boolean> flag(String name) {
    return new Key<>(name, node -> checked(node, node.isBoolean(), "true or false").booleanValue());
  }

  static Key<Long> whole(String name) {
    return new Key<>(
        name,
        node ->
            checked(node, node.isIntegralNumber() && node.canConvertToLong(), "a whole number")
                .longValue());
  }

  static Key<Integer> count(String name) {
    return new Key<>(
        name,
        node ->
            checked(
                    node,
                    node.isIntegralNumber() && node.canConvertToInt() && node.intValue() > 0,
                    "a whole number from 1 to " + Integer.MAX_VALUE)
                .intValue());
  }

  static Key<Double> number(String name) {
    return new Key<>(
        name, node -> checked(node, node.isNumber(), "a number").numberValue().doubleValue());
  }

  /** A number, an array of numbers, or a grid as text. */
  static Key<Grid> grid(String name) {
    return new Key<>(
        name,
        node ->
            node.isString()
                ? Grid.parse(node.stringValue())
                : Grid.of(
                    (node.isArray() ? node.valueStream() : Stream.of(node))
                        .mapToDouble(Key::gridValue)
                        .toArray()));
  }

  /** Like {@link #grid}, but it takes "0+" too, and is empty for "best". */
  static Key<Optional<Grid>> gridOrBest(String name) {
    return new Key<>(
        name,
        node ->
            node.isString() && node.stringValue().equals("best")
                ? Optional.empty()
                : Optional.of(
                    node.isString()
                        ? Grid.parseLambdas(node.stringValue())
                        : grid(name).reader().apply(node)));
  }

  static <T> Key<T> choice(String name, T[] values) {
    return choice(
        name, Arrays.stream(values).collect(Collectors.toMap(String::valueOf, value -> value)));
  }

  static <T> Key<T> choice(String name, Map<String, T> choices) {
    return text(name)
        .map(
            word -> {
              T chosen = choices.get(word);
              if (chosen == null) {
                throw new InvalidInputException(
                    Names.unknown(name, word, new TreeSet<>(choices.keySet())));
              }
              return chosen;
            });
  }

  /** Under the name of its kind. */
  static <T extends Plugin> Key<T> plugin(Kind<T> kind, Context context) {
    return plugin(kind.name(), kind, context);
  }

  /** Builds each plugin once, since that may read a file. Of a grid, it gives the first. */
  static <T extends Plugin> Key<T> plugin(String name, Kind<T> kind, Context context) {
    Map<String, T> built = new HashMap<>();
    Key<SpecGrid> grid = text(name).map(spec -> SpecGrid.of(kind, Spec.parse(spec), context));
    return new Key<>(
        name,
        grid.reader()
            .andThen(
                all ->
                    built.computeIfAbsent(
                        all.first().toString(), text -> context.create(kind, all.first()))),
        Optional.of(grid));
  }

  /** An array of tables, each written [[name]]. */
  static Key<List<JsonNode>> tables(String name) {
    return new Key<>(
        name,
        node ->
            checked(
                    node,
                    node.isArray()
                        && !node.isEmpty()
                        && node.valueStream().allMatch(JsonNode::isObject),
                    "one table or more, each under double brackets as in [[" + name + "]]")
                .valueStream()
                .toList());
  }

  <U> Key<U> map(Function<T, U> next) {
    return new Key<>(name, reader.andThen(next));
  }

  private static double gridValue(JsonNode node) {
    return checked(node, node.isNumber(), "a number, an array of numbers or a grid in quotes")
        .numberValue()
        .doubleValue();
  }

  private static JsonNode checked(JsonNode node, boolean condition, String expected) {
    if (!condition) {
      throw InvalidInputException.of("It must be %s.", expected);
    }
    return node;
  }
}
