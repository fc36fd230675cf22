package org.onsager.scorer.model;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the cells of a row become the columns of a matrix. */
public sealed interface Layout {
  /** The names of the matrix's columns. */
  List<String> names();

  /**
   * The name of each input or term, in order, with the names of its columns. Every column is in
   * exactly one group, and a group's columns need not be neighbours.
   */
  default Map<String, List<String>> groups() {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    names().forEach(name -> groups.put(name, List.of(name)));
    return groups;
  }

  /** The names that the columns would have with no terms, and with every input shown. */
  default List<String> inputs() {
    return names();
  }

  /** Whether every row comes with an offset. */
  boolean hasOffset();

  /**
   * Columns that are found by their names in a header.
   *
   * @param imputed whether missing cells were given means or levels in training
   * @param terms the columns after those of the features
   */
  record Named(
      List<Feature> features,
      Optional<Offset> offset,
      boolean imputed,
      Conventions conventions,
      Terms terms)
      implements Layout {
    public Named(
        List<Feature> features, Optional<Offset> offset, boolean imputed, Conventions conventions) {
      this(features, offset, imputed, conventions, Terms.NONE);
    }

    public Named {
      features = List.copyOf(features);
    }

    /** A name that two columns would have, which no model may. */
    public Optional<String> repeatedName() {
      Set<String> seen = new HashSet<>();
      return names().stream().filter(name -> !seen.add(name)).findFirst();
    }

    @Override
    public List<String> names() {

      return Stream.concat(
              features.stream().flatMap(feature -> feature.names().stream()),
              terms.names().stream())
          .toList();
    }

    @Override
    public List<String> inputs() {
      return features.stream().flatMap(each -> each.withHidden(false).names().stream()).toList();
    }

    @Override
    public Map<String, List<String>> groups() {
      return terms.groups(features);
    }

    @Override
    public boolean hasOffset() {
      return offset.isPresent();
    }
  }

  /** The columns of a LIBSVM file, numbered from {@code base}, which is 0 or 1. */
  record Indexed(int base, int width) implements Layout {
    @Override
    public List<String> names() {
      return IntStream.range(0, width).mapToObj(j -> Integer.toString(base + j)).toList();
    }

    @Override
    public boolean hasOffset() {
      return false;
    }
  }
}
