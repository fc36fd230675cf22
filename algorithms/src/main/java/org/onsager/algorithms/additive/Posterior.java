package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The loss plus Σ φθ²/2v over the coefficients of some terms, with its Hessian by blocks. A vector
 * holds the coefficients block after block.
 */
final class Posterior {
  /**
   * Blocks are as large as they can be, if all together cost no more to factor than one of this
   * size.
   */
  private static final double AFFORDABLE = 1400;

  private final Sums sums;
  private final int outputs;
  private final LinearAlgebra algebra;
  private final List<Term> terms = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();

  /** Where each term's coefficients start, by output. */
  private final Map<Term, int[]> starts = new HashMap<>();

  private int size;
  private int passes;
  private double[][] weighed = new double[0][];
  private double[] precisions = new double[0];

  /** The loss and its gradient at some coefficients, without the prior. */
  record Point(double[] coefficients, Sums.Point rows, double[] slopes) {}

  /** The first term stays the first, and must not stand alone. */
  Posterior(Sums sums, List<Term> own, LinearAlgebra algebra) {
    this.sums = sums;
    this.outputs = sums.atHand().outputs();
    this.algebra = algebra;
    List<Term> together = own.stream().filter(term -> !Block.standsAlone(term)).toList();
    double total = together.stream().mapToDouble(term -> term.basis.size()).sum() * outputs;
    double most = Math.sqrt(Math.pow(AFFORDABLE, 3) / total);
    List<Term> group = new ArrayList<>();
    for (Term term : together) {
      if (group.stream().mapToInt(each -> each.basis.size()).sum() + term.basis.size() > most
          && !group.isEmpty()) {
        add(List.copyOf(group));
        group.clear();
      }
      group.add(term);
    }
    add(group);
    own.stream().filter(Block::standsAlone).forEach(term -> add(List.of(term)));
  }

  /** Adds a block for each output. */
  void add(List<Term> group) {
    terms.addAll(group);
    for (int k = 0; k < outputs; k++) {
      blocks.add(new Block(group, k, algebra));
      for (Term term : group) {
        starts.computeIfAbsent(term, unused -> new int[outputs])[k] = size;
        size += term.basis.size();
      }
    }
  }

  List<Term> terms() {
    return terms;
  }

  List<Block> blocks() {
    return blocks;
  }

  int size() {
    return size;
  }

  int start(Term term, int output) {
    return Objects.requireNonNull(starts.get(term))[output];
  }

  /** A term's part of a vector. */
  double[] part(double[] vector, Term term, int output) {
    return Arrays.copyOfRange(vector, start(term, output), start(term, output) + term.basis.size());
  }

  /** One vector of what the terms hold by output. */
  double[] gather(Function<Term, double[][]> field) {
    double[] vector = new double[size];
    starts.forEach(
        (term, places) ->
            IntStream.range(0, places.length)
                .forEach(
                    k ->
                        System.arraycopy(
                            field.apply(term)[k], 0, vector, places[k], term.basis.size())));
    return vector;
  }

  /** Gives the terms these coefficients. */
  void keep(double[] coefficients) {
    terms.forEach(term -> Arrays.setAll(term.coefficients, k -> part(coefficients, term, k)));
  }

  /** By output and then by term. */
  double[][][] tables(double[] coefficients) {
    double[][][] tables = new double[outputs][terms.size()][];
    for (int k = 0; k < tables.length; k++) {
      for (int t = 0; t < terms.size(); t++) {
        tables[k][t] = terms.get(t).basis.table(part(coefficients, terms.get(t), k));
      }
    }
    return tables;
  }

  /** One pass over the rows, for their loss and the histograms of its slopes. */
  Point at(double[] coefficients) {
    passes++;
    Sums.Point rows = sums.at(terms, tables(coefficients));
    List<Supplier<double[]>> histograms =
        rows.histograms(
            terms.stream()
                .flatMap(
                    term ->
                        IntStream.range(0, outputs)
                            .mapToObj(k -> new Sums.Histogram(Sums.Summand.SLOPE, k, term)))
                .toList());
    double[] slopes = new double[size];
    algebra.forEach(
        terms.size(),
        t -> {
          Term term = terms.get(t);
          for (int k = 0; k < outputs; k++) {
            double[] own = term.basis.project(histograms.get(t * outputs + k).get());
            System.arraycopy(own, 0, slopes, start(term, k), own.length);
          }
        });
    return new Point(coefficients, rows, slopes);
  }

  double value(Point point) {
    return point.rows().value() + Basis.dot(point.coefficients(), shrunk(point.coefficients())) / 2;
  }

  double[] gradient(Point point) {
    return Vectors.plus(point.slopes(), 1, shrunk(point.coefficients()));
  }

  /**
   * Backtracks along a direction, to the least of a parabola each time. Empty if no step lowers the
   * objective.
   *
   * @param fall how fast the objective falls along it at first
   */
  Optional<Point> search(Point from, double[] direction, double fall) {
    double value = value(from);
    for (double length = 1; length > 1e-30; ) {
      Point next = at(Vectors.plus(from.coefficients(), length, direction));
      double rise = value(next) - value;
      // A slope that still falls is proof, where rounding hides the difference of the values.
      if (rise <= -1e-4 * length * fall
          || (Double.isFinite(rise) && Basis.dot(gradient(next), direction) <= 0)) {
        return Optional.of(next);
      }
      double least = length * fall / (2 * (rise + length * fall));
      length *= least > 0.1 ? Math.min(least, 0.5) : 0.1;
    }
    return Optional.empty();
  }

  /** The number of passes so far. */
  int passes() {
    return passes;
  }

  /** The prior's Hessian times a vector. */
  double[] shrunk(double[] vector) {
    return Vectors.product(precisions, vector);
  }

  /**
   * Takes up the terms' present variances, and this point's curvatures once they have moved.
   *
   * @param stale the share of the curvature that may move before the Gram matrices are formed again
   */
  void factor(Sums.Point rows, double dispersion, double stale) {
    double[][] curvatures = rows.curvatures();
    double moved = 0;
    double total = 0;
    for (int k = 0; k < weighed.length; k++) {
      for (int i = 0; i < weighed[k].length; i++) {
        moved += Math.abs(curvatures[k][i] - weighed[k][i]);
        total += curvatures[k][i];
      }
    }
    boolean anew = weighed.length == 0 || moved > stale * total;
    weighed = anew ? curvatures : weighed;
    precisions =
        Arrays.stream(gather(term -> term.variances))
            .map(variance -> dispersion / variance)
            .toArray();
    List<Sums.Histogram> wanted = new ArrayList<>();
    int[] firsts = new int[blocks.size() + 1];
    for (int b = 0; b < blocks.size(); b++) {
      wanted.addAll(anew || !blocks.get(b).isWeighed() ? blocks.get(b).histograms() : List.of());
      firsts[b + 1] = wanted.size();
    }
    List<Supplier<double[]>> histograms = wanted.isEmpty() ? List.of() : rows.histograms(wanted);
    algebra.forEach(
        blocks.size(),
        b -> {
          Block block = blocks.get(b);
          if (firsts[b + 1] > firsts[b]) {
            block.weigh(histograms.subList(firsts[b], firsts[b + 1]));
          }
          block.factor(dispersion);
        });
  }

  /** The inverse of the blocks' Hessians times a vector. */
  double[] solve(double[] vector) {
    double[] solved = new double[size];
    for (Block block : blocks) {
      int start = start(block.terms.get(0), block.output());
      double[] own = Arrays.copyOfRange(vector, start, start + block.size());
      if (Vectors.largest(own) > 0) {
        System.arraycopy(block.solve(own), 0, solved, start, own.length);
      }
    }
    return solved;
  }
}
