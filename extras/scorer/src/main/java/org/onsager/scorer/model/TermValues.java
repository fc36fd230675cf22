package org.onsager.scorer.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The values of additive terms in one row at a time, in arrays of its own for one thread. */
public final class TermValues {
  private final KnotIndex[] axes;
  private final double[][] tables;

  /** Three for each term, of which the first may be the place of a cell that never changes. */
  private final int[] places;

  /** By axis, and then that cell. */
  private final int[] sizes;

  private final int[] codes;
  private final double[] fractions;

  /** Pairs that share an axis find their place on it once. */
  public TermValues(List<AdditiveTerm> terms) {
    Map<TermAxis, Integer> all = new LinkedHashMap<>();
    terms.forEach(term -> term.axes().forEach(axis -> all.putIfAbsent(axis, all.size())));
    this.axes = all.keySet().stream().map(KnotIndex::new).toArray(KnotIndex[]::new);
    this.tables = terms.stream().map(AdditiveTerm::values).toArray(double[][]::new);
    this.places =
        terms.stream()
            .flatMapToInt(
                term ->
                    IntStream.range(term.axes().size() - AdditiveTerm.MAX_AXES, term.axes().size())
                        .map(k -> k < 0 ? all.size() : all.getOrDefault(term.axes().get(k), 0)))
            .toArray();
    this.sizes =
        IntStream.concat(all.keySet().stream().mapToInt(TermAxis::cells), IntStream.of(1))
            .toArray();
    this.codes = new int[sizes.length];
    this.fractions = new double[sizes.length];
  }

  /** Takes a row of the layout's columns. */
  public void read(double[] row) {
    for (int k = 0; k < axes.length; k++) {
      axes[k].locate(row, codes, fractions, k);
    }
  }

  /** The value of the term at this place. */
  public double of(int term) {
    int outer = places[3 * term];
    int middle = places[3 * term + 1];
    int inner = places[3 * term + 2];
    if (middle == axes.length) {
      return codes[inner] < 0 ? 0 : line(tables[term], codes[inner], fractions[inner]);
    }
    if ((codes[outer] | codes[middle] | codes[inner]) < 0) {
      return 0;
    }
    int cell = (codes[outer] * sizes[middle] + codes[middle]) * sizes[inner] + codes[inner];
    double near = plane(tables[term], cell, middle, inner);
    return fractions[outer] == 0
        ? near
        : near
            + fractions[outer]
                * (plane(tables[term], cell + sizes[middle] * sizes[inner], middle, inner) - near);
  }

  private double plane(double[] table, int cell, int middle, int inner) {
    double near = line(table, cell, fractions[inner]);
    return fractions[middle] == 0
        ? near
        : near + fractions[middle] * (line(table, cell + sizes[inner], fractions[inner]) - near);
  }

  private static double line(double[] table, int cell, double fraction) {
    return fraction == 0 ? table[cell] : table[cell] + fraction * (table[cell + 1] - table[cell]);
  }

  /** The sum of all terms in a row. */
  public double sum(double[] row) {
    read(row);
    double sum = 0;
    for (int term = 0; term < tables.length; term++) {
      sum += of(term);
    }
    return sum;
  }
}
