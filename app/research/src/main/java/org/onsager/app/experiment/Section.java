package org.onsager.app.experiment;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.onsager.app.curve.Symbols;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import tools.jackson.databind.JsonNode;

/** One table of an experiment file: the top level, a panel or a series. */
final class Section {
  private final String place;
  private final JsonNode table;
  private final Set<Key<?>> allowed = new LinkedHashSet<>();

  Section(String place, JsonNode table) {
    this.place = place;
    this.table = table;
  }

  /** Such as "series 2 of panel 1". */
  String place() {
    return place;
  }

  <T> Optional<T> get(Key<T> key) {
    try {
      return Optional.ofNullable(table.get(key.name())).map(key.reader());
    } catch (InvalidInputException e) {
      throw e.within("key '" + key.name() + "' of " + place + ": ");
    }
  }

  void allow(List<Key<?>> keys) {
    allowed.addAll(keys);
  }

  /** Refuses a key that was never allowed and a bad value, even one that is overridden. */
  void check() {
    List<String> known = allowed.stream().map(Key::name).distinct().toList();
    for (String name : table.propertyNames()) {
      if (!known.contains(name)) {
        throw new InvalidInputException(place + ": " + Names.unknown("key", name, known));
      }
    }
    allowed.forEach(this::get);
  }

  /** The values that this table gives to any of the keys, as a name for it. */
  String summary(List<Key<?>> keys) {
    return summary(keys, Section::describe);
  }

  /** The same in the field's words and symbols, for a figure. */
  String caption(List<Key<?>> keys) {
    return summary(
        keys,
        (key, value) ->
            value.isString() && value.stringValue().matches("(?s)\\p{L}.*")
                ? Symbols.ofSpec(value.stringValue())
                : Symbols.of(key) + " = " + (value.isString() ? value.stringValue() : value));
  }

  private String summary(List<Key<?>> keys, BiFunction<String, JsonNode, String> words) {
    return table.properties().stream()
        .filter(entry -> keys.stream().anyMatch(key -> key.name().equals(entry.getKey())))
        .filter(entry -> !entry.getValue().isBoolean())
        .map(entry -> words.apply(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static String describe(String key, JsonNode value) {
    if (!value.isString()) {
      return key + " = " + value;
    }
    String text = value.stringValue();
    return text.matches("(?s)\\p{L}.*") ? text : key + " = " + text;
  }
}
