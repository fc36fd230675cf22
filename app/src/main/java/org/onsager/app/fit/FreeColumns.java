package org.onsager.app.fit;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.onsager.app.io.Options;
import org.onsager.app.model.Layout;
import org.onsager.app.model.Product;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.linear.Vectors;

/** The columns that the penalty leaves alone, named exactly or in another letter case. */
record FreeColumns(List<String> names) {
  boolean contains(String column) {
    return names.stream().anyMatch(column::equalsIgnoreCase);
  }

  /** The penalty factor of each column of the matrix: 0 if it is free, else 1. */
  double[] factors(Layout layout) {
    List<String> columns = layout.names();
    double[] factors = Vectors.filled(columns.size(), 1);
    if (names.isEmpty()) {
      return factors;
    }
    Map<String, List<String>> groups = new LinkedHashMap<>(layout.groups());
    if (layout instanceof Layout.Named named) {
      // An input can be named apart from the basis that it completes, and a term frees its parts.
      named.features().stream()
          .filter(feature -> !feature.names().isEmpty())
          .forEach(feature -> groups.put(feature.name(), feature.names()));
      named.terms().products().stream()
          .map(Product::term)
          .filter(this::contains)
          .forEach(term -> groups.put(term, named.terms().within(term, named.features())));
    }
    columns.forEach(column -> groups.putIfAbsent(column, List.of(column)));
    Set<String> free = new HashSet<>();
    for (String name : names) {
      List<String> matches =
          groups.containsKey(name)
              ? List.of(name)
              : groups.keySet().stream().filter(name::equalsIgnoreCase).toList();
      if (matches.size() != 1) {
        throw new InvalidInputException(
            Message.of(
                "In ",
                Options.UNPENALIZED,
                ": ",
                Names.unknown("input column", name, groups.keySet())));
      }
      free.addAll(Objects.requireNonNull(groups.get(matches.get(0))));
    }
    Arrays.setAll(factors, j -> free.contains(columns.get(j)) ? 0 : 1);
    return factors;
  }
}
