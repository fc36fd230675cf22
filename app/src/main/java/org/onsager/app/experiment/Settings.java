package org.onsager.app.experiment;

import java.util.List;
import java.util.Optional;

/**
 * The keys in force for a series or a panel.
 *
 * @param sections the most specific first, since it overrides the others
 */
record Settings(List<Section> sections) {
  <T> Optional<T> get(Key<T> key) {
    return sections.stream().flatMap(section -> section.get(key).stream()).findFirst();
  }

  /** The nearest value of either key; within one table, that of the first. */
  <T> Optional<T> get(Key<T> special, Key<T> general) {
    return sections.stream()
        .flatMap(section -> section.get(special).or(() -> section.get(general)).stream())
        .findFirst();
  }
}
