package org.onsager.algorithms.risk;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * A running sum of terms ±(aᵢᵀd)², one sum for each row. Terms wait until the sums are needed,
 * since one thick matrix product is several times quicker than many thin ones.
 */
final class SquareSums {
  private static final int CHUNK = 64;

  /** The direction has an entry for each of the columns. */
  private record Term(double sign, int[] columns, double[] direction) {}

  /** An array that is to receive the sums of the first so many waiting terms. */
  private record Snapshot(int terms, double[] target) {}

  private final Matrix matrix;
  private final LinearAlgebra algebra;
  private final List<Term> waiting = new ArrayList<>();
  private final Deque<Snapshot> snapshots = new ArrayDeque<>();
  private double[] sums;

  SquareSums(Matrix matrix, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.algebra = algebra;
    this.sums = new double[matrix.rows()];
  }

  void restart(double[] values) {
    settle();
    sums = values;
  }

  void add(double sign, int[] columns, double[][] directions) {
    Arrays.stream(directions).forEach(direction -> waiting.add(new Term(sign, columns, direction)));
  }

  /** An array that will hold the present sums after {@link #settle}. */
  double[] snapshot() {
    snapshots.add(new Snapshot(waiting.size(), new double[sums.length]));
    return snapshots.getLast().target();
  }

  void settle() {
    fillSnapshots(0);
    int chunks = Math.max(1, waiting.size() / CHUNK);
    for (int chunk = 0, done = 0; done < waiting.size(); chunk++) {
      List<Term> terms = waiting.subList(done, (chunk + 1) * waiting.size() / chunks);
      double[][] images = images(terms);
      for (int k = 0; k < images.length; k++) {
        algebra.addProduct(terms.get(k).sign(), images[k], images[k], sums);
        fillSnapshots(++done);
      }
    }
    waiting.clear();
  }

  private double[][] images(List<Term> terms) {
    BitSet used = new BitSet();
    terms.forEach(term -> Arrays.stream(term.columns()).forEach(used::set));
    int[] columns = used.stream().toArray();
    double[][] directions =
        terms.stream()
            .map(
                term ->
                    Vectors.select(
                        Vectors.spread(term.direction(), term.columns(), matrix.columns()),
                        columns))
            .toArray(double[][]::new);
    return matrix.selectColumns(columns).timesEach(directions, algebra);
  }

  private void fillSnapshots(int terms) {
    while (!snapshots.isEmpty() && snapshots.getFirst().terms() == terms) {
      System.arraycopy(sums, 0, snapshots.removeFirst().target(), 0, sums.length);
    }
  }
}
