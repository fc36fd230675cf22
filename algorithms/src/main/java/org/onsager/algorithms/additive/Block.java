package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Terms whose Hessian is factored together, for one output. Between blocks the posterior is taken
 * to be independent, which changes the variances that are learned and not the optimum under them.
 */
final class Block {
  /** Past this, a category's levels are taken one by one. */
  private static final int MAX_DENSE_LEVELS = 300;

  final List<Term> terms;
  private final int output;
  private final LinearAlgebra algebra;
  private final int[] starts;

  /** A single row stands for the diagonal of a large category. */
  private double[][] gram = new double[0][];

  private double[] diagonal = new double[0];
  private Optional<Cholesky> factor = Optional.empty();

  Block(List<Term> terms, int output, LinearAlgebra algebra) {
    this.terms = terms;
    this.output = output;
    this.algebra = algebra;
    this.starts = new int[terms.size() + 1];
    IntStream.range(0, terms.size())
        .forEach(t -> starts[t + 1] = starts[t] + terms.get(t).basis.size());
  }

  static boolean standsAlone(Term term) {
    return term.isPair()
        || (term.basis instanceof LevelBasis && term.basis.size() > MAX_DENSE_LEVELS);
  }

  int output() {
    return output;
  }

  int size() {
    return starts[terms.size()];
  }

  boolean isWeighed() {
    return gram.length > 0;
  }

  /** The curvatures in the cells of its one term, or else of each two. */
  List<Sums.Histogram> histograms() {
    if (standsAlone(terms.get(0))) {
      return List.of(new Sums.Histogram(Sums.Summand.CURVATURE, output, terms.get(0)));
    }
    List<Sums.Histogram> wanted = new ArrayList<>();
    for (int t = 0; t < terms.size(); t++) {
      Term slow = terms.get(t);
      for (Term fast : terms.subList(0, t + 1)) {
        wanted.add(
            new Sums.Histogram(
                Sums.Summand.CURVATURE,
                output,
                Stream.concat(slow.axes().stream(), fast.axes().stream()).toList(),
                slow.matrix.cross(fast.matrix)));
      }
    }
    return wanted;
  }

  /** Forms the Gram matrix from its {@link #histograms}. */
  void weigh(List<Supplier<double[]>> histograms) {
    Term first = terms.get(0);
    if (standsAlone(first)) {
      double[] sums = histograms.get(0).get();
      gram =
          first.basis instanceof PairBasis pair
              ? pair.gram(sums)
              : new double[][] {
                Vectors.scaled(Math.pow(((LevelBasis) first.basis).scale(), 2), sums)
              };
      return;
    }
    gram = new double[size()][size()];
    algebra.forEach(
        terms.size(),
        t ->
            IntStream.rangeClosed(0, t)
                .forEach(other -> weigh(t, other, histograms.get(t * (t + 1) / 2 + other).get())));
  }

  private void weigh(int one, int other, double[] sums) {
    Term slow = terms.get(one);
    Term fast = terms.get(other);
    int width = fast.matrix.columns();
    double[][] half = new double[fast.basis.size()][slow.matrix.columns()];
    for (int cell = 0; cell < slow.matrix.columns(); cell++) {
      double[] projected =
          fast.basis.project(Arrays.copyOfRange(sums, cell * width, (cell + 1) * width));
      for (int k = 0; k < half.length; k++) {
        half[k][cell] = projected[k];
      }
    }
    for (int k = 0; k < half.length; k++) {
      double[] row = slow.basis.project(half[k]);
      System.arraycopy(row, 0, gram[starts[other] + k], starts[one], row.length);
      for (int j = 0; j < row.length; j++) {
        gram[starts[one] + j][starts[other] + k] = row[j];
      }
    }
  }

  /** Factors the Gram matrix plus φ over the prior's variances. */
  void factor(double dispersion) {
    diagonal = new double[size()];
    for (int t = 0; t < terms.size(); t++) {
      double[] variances = terms.get(t).variances[output];
      for (int k = 0; k < variances.length; k++) {
        diagonal[starts[t] + k] = dispersion / variances[k];
      }
    }
    if (gram.length == size()) {
      double[] own = Vectors.of(size(), k -> gram[k][k]);
      IntStream.range(0, own.length).forEach(k -> gram[k][k] += diagonal[k]);
      factor =
          Optional.of(
              Cholesky.ofSemidefinite(gram, algebra)
                  .orElseThrow(
                      () ->
                          new NoAnswerException(
                              "The additive fit overflowed. Check the target's values and any"
                                  + " offset.")));
      IntStream.range(0, own.length).forEach(k -> gram[k][k] = own[k]);
    }
  }

  /** H⁻¹v. */
  double[] solve(double[] vector) {
    return factor
        .map(own -> own.solve(vector))
        .orElseGet(() -> Vectors.of(vector.length, k -> vector[k] / (gram[0][k] + diagonal[k])));
  }

  /** Gives each coefficient its share 1 − φ·H⁻¹ₖₖ/variance of a degree of freedom. */
  void measureFreedoms() {
    double[] inverse =
        factor.map(Cholesky::inverseDiagonal).orElseGet(() -> solve(Vectors.filled(size(), 1)));
    for (int t = 0; t < terms.size(); t++) {
      int start = starts[t];
      Arrays.setAll(
          terms.get(t).freedoms[output],
          k -> Math.max(0, 1 - inverse[start + k] * diagonal[start + k]));
    }
  }

  /** By term and cell, rᵀH⁻¹r for the cell's row r of the basis: its variance over φ. */
  List<double[]> cellVariances() {
    if (factor.isEmpty()) {
      return List.of(
          Vectors.scaled(
              Math.pow(((LevelBasis) terms.get(0).basis).scale(), 2),
              solve(Vectors.filled(size(), 1))));
    }
    int[] cells = new int[starts.length];
    IntStream.range(0, terms.size())
        .forEach(t -> cells[t + 1] = cells[t] + terms.get(t).matrix.columns());
    double[][] columns = new double[size()][cells[terms.size()]];
    for (int t = 0; t < terms.size(); t++) {
      Basis basis = terms.get(t).basis;
      for (int k = 0; k < basis.size(); k++) {
        double[] direction = basis.table(Vectors.unit(basis.size(), k));
        System.arraycopy(direction, 0, columns[starts[t] + k], cells[t], direction.length);
      }
    }
    double[] forms =
        factor.get().inverseForms(DenseMatrix.wrapColumns(cells[terms.size()], columns));
    return IntStream.range(0, terms.size())
        .mapToObj(t -> Arrays.copyOfRange(forms, cells[t], cells[t + 1]))
        .toList();
  }
}
