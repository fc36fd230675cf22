package org.onsager.core.linear;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;
import org.onsager.core.NoAnswerException;
import org.onsager.core.concurrent.Cancellation;

/** ojAlgo for matrix products and factorisations, and plain loops for vectors. */
final class PortableAlgebra implements LinearAlgebra {
  /** Rows copied at a time for a Gram matrix, which bounds the extra memory. */
  private static final int PANEL = 512;

  /** From this order on, one call into ojAlgo may take a noticeable time. */
  private static final int SLOW_ORDER = 400;

  @Override
  public String description() {
    return "portable (ojAlgo)";
  }

  @Override
  public LinearAlgebra serial() {
    return this;
  }

  @Override
  public void forEach(int count, IntConsumer task) {
    for (int i = 0; i < count; i++) {
      Cancellation.check();
      task.accept(i);
    }
  }

  @Override
  public double dot(double[] a, double[] b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public void addScaled(double factor, double[] a, double[] target, int length) {
    for (int i = 0; i < length; i++) {
      target[i] += factor * a[i];
    }
  }

  @Override
  public void addProduct(double factor, double[] a, double[] b, double[] target) {
    for (int i = 0; i < a.length; i++) {
      target[i] += factor * a[i] * b[i];
    }
  }

  @Override
  public void exp(double[] values) {
    Arrays.setAll(values, i -> Math.exp(values[i]));
  }

  @Override
  public void times(double[][] columns, double[] x, double[] result) {
    Arrays.fill(result, 0);
    for (int j = 0; j < columns.length; j++) {
      if (x[j] != 0) {
        addScaled(x[j], columns[j], result);
      }
    }
  }

  @Override
  public void transposeTimes(double[][] columns, double[] r, double[] result) {
    for (int j = 0; j < columns.length; j++) {
      result[j] = dot(columns[j], r);
    }
  }

  @Override
  public double[][] gram(double[][] columns, double[] weights) {
    return sumOfOuterProducts(columns.length, weights, (term, entry) -> columns[entry][term]);
  }

  @Override
  public double[][] rowGram(double[][] columns, double[] weights) {
    return sumOfOuterProducts(columns[0].length, weights, (term, entry) -> columns[term][entry]);
  }

  private interface Terms {
    double get(int term, int entry);
  }

  private static double[][] sumOfOuterProducts(int size, double[] weights, Terms terms) {
    double[][] sum = new double[size][size];
    int[] used = Vectors.where(weights.length, t -> weights[t] != 0);
    for (int start = 0; start < used.length && size > 0; start += PANEL) {
      int count = Math.min(PANEL, used.length - start);
      R064Store panel = R064Store.FACTORY.make(size, count);
      R064Store transposed = R064Store.FACTORY.make(count, size);
      for (int t = 0; t < count; t++) {
        double root = Math.sqrt(weights[used[start + t]]);
        for (int entry = 0; entry < size; entry++) {
          double value = root * terms.get(used[start + t], entry);
          panel.set(entry, t, value);
          transposed.set(t, entry, value);
        }
      }
      MatrixStore<Double> part = interruptibly(size, () -> panel.multiply(transposed));
      for (int j = 0; j < size; j++) {
        for (int i = 0; i < size; i++) {
          sum[j][i] += part.doubleValue(i, j);
        }
      }
    }
    return sum;
  }

  @Override
  public double[][] cross(double[][] left, double[][] right) {
    double[][] result = new double[right.length][left.length];
    for (int j = 0; j < right.length; j++) {
      Cancellation.check();
      transposeTimes(left, right[j], result[j]);
    }
    return result;
  }

  @Override
  public double[][] product(double[][] left, double[][] right) {
    double[][] result = new double[right.length][left[0].length];
    for (int j = 0; j < right.length; j++) {
      Cancellation.check();
      times(left, right[j], result[j]);
    }
    return result;
  }

  @Override
  public Optional<double[][]> cholesky(double[][] symmetric) {
    double[][] rows = new double[symmetric.length][];
    if (rows.length == 0) {
      return Optional.of(rows);
    }
    var decomposition =
        org.ojalgo.matrix.decomposition.Cholesky.R064.make(rows.length, rows.length);
    R064Store copy = store(symmetric);
    if (!interruptibly(rows.length, () -> decomposition.decompose(copy))
        || !decomposition.isSPD()) {
      return Optional.empty();
    }
    MatrixStore<Double> lower = decomposition.getL();
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        rows[i][j] = lower.doubleValue(i, j);
      }
      if (!Double.isFinite(rows[i][i])) {
        return Optional.empty();
      }
    }
    return Optional.of(rows);
  }

  @Override
  public Eigensystem eigensystem(double[][] symmetric) {
    int size = symmetric.length;
    if (size == 0) {
      return new Eigensystem(new double[0], new double[0][]);
    }
    Eigenvalue<Double> decomposition = decomposed(symmetric, Eigenvalue::decompose);
    double[] unsorted = new double[size];
    decomposition.getEigenvalues(unsorted, Optional.empty());
    int[] order = Vectors.order(unsorted);
    MatrixStore<Double> basis = decomposition.getV();
    double[][] vectors = new double[size][size];
    for (int k = 0; k < size; k++) {
      for (int i = 0; i < size; i++) {
        vectors[k][i] = basis.doubleValue(i, order[k]);
      }
    }
    return new Eigensystem(Vectors.select(unsorted, order), vectors);
  }

  @Override
  public double[] eigenvalues(double[][] symmetric) {
    if (symmetric.length == 0) {
      return new double[0];
    }
    Eigenvalue<Double> decomposition = decomposed(symmetric, Eigenvalue::computeValuesOnly);
    double[] values = new double[symmetric.length];
    decomposition.getEigenvalues(values, Optional.empty());
    Arrays.sort(values);
    return values;
  }

  /** Gram–Schmidt, twice for full accuracy; ojAlgo is very slow to form an explicit Q. */
  @Override
  public double[][] orthonormalize(double[][] columns) {
    double[][] basis = new double[columns.length][];
    for (int j = 0; j < columns.length; j++) {
      Cancellation.check();
      double[] rest = columns[j].clone();
      for (int pass = 0; pass < 2; pass++) {
        for (int k = 0; k < j; k++) {
          addScaled(-dot(basis[k], rest), basis[k], rest);
        }
      }
      basis[j] = Vectors.scaled(1 / Math.sqrt(dot(rest, rest)), rest);
    }
    return basis;
  }

  /** ojAlgo ignores an interrupt, or if it is waiting for its own threads, clears and wraps it. */
  private static <T> T interruptibly(int order, Supplier<T> call) {
    if (order >= SLOW_ORDER) {
      return Cancellation.detached(call);
    }
    Cancellation.check();
    try {
      return call.get();
    } catch (RuntimeException e) {
      if (e.getCause() instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      Cancellation.check();
      throw e;
    }
  }

  private static Eigenvalue<Double> decomposed(
      double[][] symmetric, BiPredicate<Eigenvalue<Double>, R064Store> method) {
    for (double[] column : symmetric) {
      if (!Double.isFinite(Vectors.largest(column))) {
        throw new NoAnswerException("The eigendecomposition failed: the matrix is not finite.");
      }
    }
    Eigenvalue<Double> decomposition = Eigenvalue.R064.make(symmetric.length, true);
    R064Store copy = store(symmetric);
    if (!interruptibly(symmetric.length, () -> method.test(decomposition, copy))) {
      throw new NoAnswerException("The eigendecomposition did not converge.");
    }
    return decomposition;
  }

  private static R064Store store(double[][] square) {
    R064Store store = R064Store.FACTORY.make(square.length, square.length);
    for (int j = 0; j < square.length; j++) {
      System.arraycopy(square[j], 0, store.data, j * square.length, square.length);
    }
    return store;
  }
}
