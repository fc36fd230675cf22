package org.onsager.app.read;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.dependence.SerialCorrelation;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.row.Levels;

/**
 * One column as it was read.
 *
 * @param values numbers, or positions in {@code levels}; NaN where a cell is missing
 * @param levels sorted unless they were given an order, and empty for a column of numbers
 * @param dates whether the numbers are days since 1970, and were written as dates
 */
record Column(String name, double[] values, List<String> levels, boolean dates) {
  Column(String name, double[] values, List<String> levels) {
    this(name, values, levels, false);
  }

  boolean hasGaps() {
    return present() < values.length;
  }

  /** How many cells are not missing. */
  long present() {
    int present = 0;
    for (double value : values) {
      present += Double.isNaN(value) ? 0 : 1;
    }
    return present;
  }

  Key asKey(boolean input) {
    return new Key(name, values, dates, input);
  }

  /** A category whose missing cells, if it has any, are its last level. */
  Column withMissingLevel() {
    if (!isText() || !hasGaps()) {
      return this;
    }
    return new Column(
        name,
        Vectors.of(values.length, i -> Double.isNaN(values[i]) ? levels.size() : values[i]),
        Stream.concat(levels.stream(), Stream.of(Feature.MISSING)).toList());
  }

  /** The same cells, with these levels first and in this order, as far as they occur. */
  Column inOrder(List<String> first) {
    if (first.isEmpty()) {
      return this;
    }
    Levels known = new Levels(levels);
    int[] order =
        IntStream.concat(first.stream().mapToInt(known::find), IntStream.range(0, levels.size()))
            .filter(level -> level >= 0)
            .distinct()
            .toArray();
    int[] places = new int[order.length];
    IntStream.range(0, order.length).forEach(k -> places[order[k]] = k);
    return new Column(
        name,
        Vectors.of(
            values.length, i -> Double.isNaN(values[i]) ? Double.NaN : places[(int) values[i]]),
        Arrays.stream(order).mapToObj(levels::get).toList(),
        dates);
  }

  boolean isText() {
    return !levels.isEmpty();
  }

  /** The rank of each row's time among the different ones, from 0. */
  int[] timeRanks() {
    if (isText()) {
      throw InvalidInputException.of(
          "The column '%s' of %s holds words such as %s, whose order in time is not known. Give"
              + " numbers, or dates such as 2024-01-31.",
          name, Options.TIME_COLUMN, Cells.quoted(levels.get(0)));
    }
    return SerialCorrelation.ranks(values);
  }

  Optional<Feature.Range> range() {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    return Feature.Range.around(least, most);
  }

  /** The weighted mean of the cells that are present. */
  double mean(double[] weights) {
    double mean = 0;
    double total = 0;
    for (int i = 0; i < values.length; i++) {
      if (!Double.isNaN(values[i]) && weights[i] > 0) {
        // A running mean keeps a constant column exactly constant after imputation.
        total += weights[i];
        mean += (values[i] - mean) * (weights[i] / total);
      }
    }
    return mean;
  }

  /** Each level's share of the weight of the cells that are present. */
  List<Double> shares(double[] weights) {
    double[] totals = new double[levels.size()];
    for (int i = 0; i < values.length; i++) {
      if (!Double.isNaN(values[i])) {
        totals[(int) values[i]] += weights[i];
      }
    }
    double sum = Vectors.sum(totals);
    return Arrays.stream(totals).mapToObj(total -> sum > 0 ? total / sum : 0).toList();
  }
}
