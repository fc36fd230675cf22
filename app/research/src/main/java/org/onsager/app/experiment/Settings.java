package org.onsager.app.experiment;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.curve.SpecGrid;
import org.onsager.core.plugin.Spec;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The keys in force for a series or a panel.
 *
 * @param sections the most specific first, since it overrides the others
 */
record Settings(List<Section> sections) {
  <T> Optional<T> get(Key<T> key) {
    return sections.stream().flatMap(section -> section.get(key).stream()).findFirst();
  }

  /** Whether a key that is off by default is on. */
  boolean isOn(Key<Boolean> key) {
    return get(key).orElse(false);
  }

  /** The nearest value of either key; within one table, that of the first. */
  <T> Optional<T> get(Key<T> special, Key<T> general) {
    return sections.stream()
        .flatMap(section -> section.get(special).or(() -> section.get(general)).stream())
        .findFirst();
  }

  /** The plugins' specifications in force, with their grids. */
  Map<String, SpecGrid> grids(List<Key<?>> keys) {
    Map<String, SpecGrid> grids = new LinkedHashMap<>();
    keys.forEach(
        key -> key.asGrid().flatMap(this::get).ifPresent(grid -> grids.put(key.name(), grid)));
    return grids;
  }

  /** These settings, with some specifications overridden. */
  Settings with(Map<String, Spec> specs) {
    ObjectNode table = JsonNodeFactory.instance.objectNode();
    specs.forEach((name, spec) -> table.put(name, spec.toString()));
    return new Settings(
        Stream.concat(Stream.of(new Section("the grid", table)), sections.stream()).toList());
  }
}
