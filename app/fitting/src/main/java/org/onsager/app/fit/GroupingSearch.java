package org.onsager.app.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.dependence.Copies;
import org.onsager.algorithms.dependence.FixedInputs;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.dependence.SerialCorrelation;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.app.read.Identifiers;
import org.onsager.app.read.Key;
import org.onsager.app.read.Roles;
import org.onsager.app.read.Table;
import org.onsager.app.read.TrainingData;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * Fits with rows held out as new rows would come: by the column that was named, or else by the
 * copies, groups or order in time that the data show.
 */
final class GroupingSearch {
  private final Roles roles;
  private final Table table;
  private final TrainingData data;
  private final Layout layout;
  private final Samples rows;
  private final Partition classes;
  private final LinearAlgebra algebra;

  /**
   * A fit, and what is known of its rows.
   *
   * @param used how its rows were held out, unless one by one
   * @param overruled what was found, where the tuner that was named takes single rows
   */
  record Result<T>(T fit, Optional<Grouping> used, Optional<Grouping> overruled) {
    /** Whoever names a tuner for rows in time order has chosen to ignore it. */
    Optional<Message> notice() {
      return overruled
          .filter(found -> !found.timed())
          .map(
              found ->
                  Message.format(
                      "The risk is too low for %s, because %s. Leave out %s to have them held out"
                          + " together.",
                      found.scope(), found.evidence(), Options.TUNE));
    }
  }

  GroupingSearch(
      Roles roles, Table table, TrainingData data, Criterion loss, LinearAlgebra algebra) {
    this.roles = roles;
    this.table = table;
    this.data = data;
    this.layout = data.schema().layout();
    this.rows = data.samples();
    this.classes = Partition.of(data.classes(loss).orElseGet(() -> new double[rows.rows()]));
    this.algebra = algebra;
  }

  /**
   * Fits once, and again if the residuals then show an order in time.
   *
   * @param heeds whether the method takes folds that were not asked for
   * @param slopes by output, the slope of the loss in each row of a fit
   */
  <T> Result<T> fit(
      boolean heeds, Function<Optional<Grouping>, T> fitter, Function<T, double[][]> slopes) {
    if (table.groups().isPresent()) {
      Optional<String> time = roles.find(Options.TIME_COLUMN);
      Grouping.Kind kind = time.isPresent() ? Grouping.Kind.TIME : Grouping.Kind.GROUPS;
      String column = time.or(() -> roles.find(Options.FOLD_COLUMN)).orElseThrow();
      Optional<Grouping> declared =
          table.groups().map(codes -> new Grouping(kind, codes, classes, column, ""));
      return new Result<>(fitter.apply(declared), declared, Optional.empty());
    }
    List<int[]> inputs = inputs();
    Optional<Grouping> copies = copies(inputs);
    Optional<Grouping> found =
        subjects()
            .or(() -> groups(inputs, copies))
            .or(() -> copies)
            .filter(each -> each.canBeHeldOut(rows));
    T fit = fitter.apply(found.filter(unused -> heeds));
    Optional<Grouping> time = time(() -> slopes.apply(fit), found);
    if (!heeds) {
      return new Result<>(fit, Optional.empty(), found.or(() -> time));
    }
    return new Result<>(
        time.isPresent() ? fitter.apply(time) : fit, time.or(() -> found), Optional.empty());
  }

  /** The columns of each input. Those of the terms follow from them. */
  private List<int[]> inputs() {
    if (!(layout instanceof Layout.Named named)) {
      return IntStream.range(0, rows.features().columns()).mapToObj(j -> new int[] {j}).toList();
    }
    List<int[]> inputs = new ArrayList<>();
    int start = 0;
    for (Feature feature : named.features()) {
      int end = start + feature.names().size();
      inputs.add(IntStream.range(start, end).toArray());
      start = end;
    }
    // An input that only terms use is seen in those.
    if (inputs.removeIf(columns -> columns.length == 0)) {
      inputs.add(IntStream.range(start, rows.features().columns()).toArray());
    }
    return inputs;
  }

  private Optional<Grouping> subjects() {
    return table.keys().stream()
        .filter(key -> !key.input() && !key.dates() && Spells.areJoinedBy(key.values(), data))
        .min(Comparator.comparingInt(key -> Partition.of(key.values()).size()))
        .map(
            key ->
                new Grouping(
                    Grouping.Kind.GROUPS,
                    Partition.of(key.values()).codes(),
                    classes,
                    key.name(),
                    "they follow each other in time"));
  }

  /** Of several ignored columns, the one with the fewest groups holds the others together too. */
  private Optional<Grouping> groups(List<int[]> inputs, Optional<Grouping> copies) {
    int[] used = Vectors.support(rows.weights());
    // Every input is fixed among copies, so it takes different rows to show that a column names
    // groups.
    Set<Integer> seen = new HashSet<>();
    int[] different =
        copies
            .map(same -> Arrays.stream(used).filter(i -> seen.add(same.codes()[i])).toArray())
            .orElse(used);
    FixedInputs fixed = new FixedInputs(rows.features(), inputs, different, algebra);
    Predicate<Key> namesCopies =
        key ->
            copies
                .filter(same -> Arrays.equals(same.codes(), Partition.of(key.values()).codes()))
                .isPresent();
    return table.keys().stream()
        .filter(key -> !key.input() && (namesCopies.test(key) || fixed.areGroupedBy(key.values())))
        .map(key -> Map.entry(key.name(), Partition.of(key.values())))
        .min(Comparator.comparingInt(key -> key.getValue().size()))
        .or(
            () ->
                IntStream.concat(numberedGroups(inputs, different), fixed.groupingColumn().stream())
                    .mapToObj(
                        j ->
                            Map.entry(
                                layout.names().get(j), Partition.of(rows.features().column(j))))
                    .findFirst())
        .filter(key -> !areLevels(key.getValue()))
        .map(
            key ->
                new Grouping(
                    Grouping.Kind.GROUPS,
                    key.getValue().codes(),
                    classes,
                    key.getKey(),
                    "the inputs hardly vary among them"));
  }

  /** An input of numbers that is named like an identifier is judged as an ignored column is. */
  private IntStream numberedGroups(List<int[]> inputs, int[] different) {
    List<String> names = layout.names();
    return inputs.stream()
        .filter(own -> own.length > 0 && Identifiers.isName(names.get(own[0])))
        .filter(
            own ->
                new FixedInputs(
                        rows.features(),
                        inputs.stream().filter(other -> !Arrays.equals(other, own)).toList(),
                        different,
                        algebra)
                    .areGroupedBy(rows.features().column(own[0])))
        .mapToInt(own -> own[0]);
  }

  private Optional<Grouping> copies(List<int[]> inputs) {
    double[] counts = rows.presentCounts();
    return Copies.find(rows.features(), inputs, rows.offsets(), rows.labels(), counts, classes)
        .filter(equal -> !areLevels(equal))
        .map(
            equal ->
                new Grouping(
                    Grouping.Kind.COPIES,
                    equal.codes(),
                    classes,
                    "",
                    Numbers.exact(
                            Vectors.sum(counts) - Vectors.support(equal.totals(counts)).length)
                        + " rows repeat the inputs of others"));
  }

  /** A model with a coefficient for each group is meant for new rows of the same groups. */
  private boolean areLevels(Partition groups) {
    for (Feature feature :
        layout instanceof Layout.Named named ? named.features() : List.<Feature>of()) {
      if (feature instanceof Feature.Category category
          && category.levels().size() == groups.size()
          && !category.hidden()) {
        double[] first = rows.features().column(layout.names().indexOf(category.names().get(0)));
        if (groups.and(Partition.of(first)).size() == groups.size()) {
          return true;
        }
      }
    }
    return false;
  }

  /** An order that would part the rows of a group is not taken. */
  private Optional<Grouping> time(Supplier<double[][]> slopes, Optional<Grouping> groups) {
    List<Key> dates =
        table.keys().stream()
            .filter(Key::dates)
            .filter(key -> groups.map(found -> keepsTogether(key, found)).orElse(true))
            .toList();
    double[][] residuals = dates.isEmpty() ? new double[0][] : slopes.get();
    Optional<Grouping> strongest = Optional.empty();
    double most = 0;
    for (Key key : dates) {
      double[] times =
          Vectors.of(rows.rows(), i -> rows.weights()[i] > 0 ? key.values()[i] : Double.NaN);
      for (double[] output : residuals) {
        double correlation = SerialCorrelation.of(times, output).orElse(0);
        if (correlation > most) {
          most = correlation;
          strongest =
              Optional.of(
                  new Grouping(
                      Grouping.Kind.TIME,
                      SerialCorrelation.ranks(times),
                      classes,
                      key.name(),
                      "residuals are correlated along it ("
                          + Numbers.rounded(correlation, 2)
                          + ")"));
        }
      }
    }
    return strongest.filter(each -> each.canBeHeldOut(rows));
  }

  private static boolean keepsTogether(Key key, Grouping groups) {
    Partition together = Partition.ofCodes(groups.codes());
    return together.and(Partition.of(key.values())).size() == together.size();
  }
}
