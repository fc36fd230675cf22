package org.onsager.app.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.app.io.ColumnValues;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.BlockRegularizer.Span;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * What was said of input columns by name. A name is that of a whole input or term, or of one
 * encoded column, exactly or in another letter case. Where two cover a column, the narrower counts.
 */
record ColumnSettings(
    List<String> unpenalized,
    ColumnValues factors,
    ColumnValues lower,
    ColumnValues upper,
    List<List<String>> groups) {

  /** The one of the known names that a setting gives, exactly or in another letter case. */
  static String match(String name, Set<String> known, Message.Setting setting) {
    List<String> matches =
        known.contains(name)
            ? List.of(name)
            : known.stream().filter(name::equalsIgnoreCase).toList();
    if (matches.size() != 1) {
      throw InvalidInputException.of(
          "In %s: %s", setting, Names.unknown("input column", name, known));
    }
    return matches.get(0);
  }

  /** Whether the penalty leaves a whole input alone. */
  boolean frees(String input) {
    return unpenalized.stream().anyMatch(input::equalsIgnoreCase)
        || factors.named().entrySet().stream()
            .anyMatch(each -> each.getValue() == 0 && each.getKey().equalsIgnoreCase(input));
  }

  boolean freesAny() {
    return !unpenalized.isEmpty() || factors.named().containsValue(0.0);
  }

  /** The penalty factor of each column of the matrix. */
  double[] factors(Layout layout) {
    Index index = new Index(layout);
    double[] values = index.spread(factors, 1, Options.PENALTY_FACTOR);
    for (String name : unpenalized) {
      Arrays.stream(index.withParts(name)).forEach(j -> values[j] = 0);
    }
    return values;
  }

  /** The estimator with the factors and bounds, and with the groups if a penalty takes any. */
  Estimator applyTo(Estimator estimator, Layout layout, boolean grouped) {
    Index index = new Index(layout);
    double[] weights = factors(layout);
    double[] least = index.spread(lower, Double.NEGATIVE_INFINITY, Options.LOWER);
    double[] most = index.spread(upper, Double.POSITIVE_INFINITY, Options.UPPER);
    Estimator ruled = estimator.withPenaltyFactors(weights);
    ruled = lower.isEmpty() && upper.isEmpty() ? ruled : ruled.withBounds(least, most);
    return grouped
        ? ruled.withGroupsBySpan(
            span -> groups.isEmpty() ? index.groups(span) : index.groups(groups))
        : ruled;
  }

  /**
   * A notice if no group was named for a penalty on blocks, which then finds none, or leaves
   * columns by themselves that it is not meant for.
   */
  Optional<Message> ungroupedNotice(Regularizer penalty, Layout layout) {
    if (!(penalty instanceof BlockRegularizer blocks)
        || !groups.isEmpty()
        || blocks.span() != Span.GROUPS) {
      return Optional.empty();
    }
    long alone = layout.groups().values().stream().filter(own -> own.size() == 1).count();
    return alone < 2 || (blocks.suitsSingleColumns() && alone < layout.names().size())
        ? Optional.empty()
        : Optional.of(
            Message.format(
                    "The penalty '%s' takes %s columns one by one, as they are in no group.",
                    penalty.spec(), alone)
                .mend("Name those that belong together with %s.", Options.GROUP));
  }

  /**
   * Finds the columns that a name stands for. Wide data pay for it only once a name is asked for.
   */
  private static final class Index {
    private final Layout layout;
    private final List<String> columns;
    private final Map<String, List<String>> byName = new LinkedHashMap<>();
    private final Map<String, Integer> places = new HashMap<>();

    Index(Layout layout) {
      this.layout = layout;
      this.columns = layout.names();
    }

    int[] find(String name, Message.Setting setting) {
      String known = known(name, setting);
      return places(Objects.requireNonNull(byName.get(known)));
    }

    /** A term that is left unpenalised frees the terms and inputs within it too. */
    int[] withParts(String name) {
      String known = known(name, Options.UNPENALIZED);
      return layout instanceof Layout.Named named
              && named.terms().products().stream().anyMatch(product -> product.term().equals(known))
          ? places(named.terms().within(known, named.features()))
          : find(known, Options.UNPENALIZED);
    }

    private int[] places(List<String> names) {
      if (places.isEmpty()) {
        columns.forEach(column -> places.put(column, places.size()));
      }
      return names.stream().mapToInt(name -> Objects.requireNonNull(places.get(name))).toArray();
    }

    private String known(String name, Message.Setting setting) {
      if (byName.isEmpty()) {
        byName.putAll(layout.groups());
        if (layout instanceof Layout.Named named) {
          // An input can be named apart from the basis that it completes.
          named.features().stream()
              .filter(feature -> !feature.names().isEmpty())
              .forEach(feature -> byName.put(feature.name(), feature.names()));
        }
        columns.forEach(column -> byName.putIfAbsent(column, List.of(column)));
      }
      return match(name, byName.keySet(), setting);
    }

    double[] spread(ColumnValues values, double usual, Message.Setting setting) {
      double[] spread = Vectors.filled(columns.size(), values.all().orElse(usual));
      values.named().entrySet().stream()
          .map(each -> Map.entry(find(each.getKey(), setting), each.getValue()))
          .sorted(Comparator.comparingInt(each -> -each.getKey().length))
          .forEach(each -> Arrays.stream(each.getKey()).forEach(j -> spread[j] = each.getValue()));
      return spread;
    }

    /** A number per column, where no group is named. */
    int[] groups(Span span) {
      if (span == Span.ALL) {
        return new int[columns.size()];
      }
      int[] numbers = groups(List.of());
      if (span == Span.SEQUENCE) {
        Arrays.stream(places(plainNumbers())).forEach(j -> numbers[j] = columns.size());
      }
      return numbers;
    }

    /** The inputs that are numbers and complete no basis, without their marks of missing cells. */
    private List<String> plainNumbers() {
      if (!(layout instanceof Layout.Named named)) {
        return columns;
      }
      Map<String, List<String>> own = layout.groups();
      return named.features().stream()
          .filter(Feature.Numeric.class::isInstance)
          .map(Feature::name)
          .filter(name -> own.getOrDefault(name, List.of()).contains(name))
          .toList();
    }

    /** A number per column: that of the given group which names it, or else of its own input. */
    int[] groups(List<List<String>> given) {
      int[] numbers = new int[columns.size()];
      int count = 0;
      for (List<String> own : layout.groups().values()) {
        int number = given.size() + count++;
        Arrays.stream(places(own)).forEach(j -> numbers[j] = number);
      }
      for (int number = 0; number < given.size(); number++) {
        for (String name : given.get(number)) {
          for (int j : find(name, Options.GROUP)) {
            if (numbers[j] < number) {
              throw InvalidInputException.of(
                  "The column '%s' is in more than one %s, and groups cannot overlap.",
                  columns.get(j), Options.GROUP);
            }
            numbers[j] = number;
          }
        }
      }
      return numbers;
    }
  }
}
