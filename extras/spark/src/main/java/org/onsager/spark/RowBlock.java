package org.onsager.spark;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.ml.linalg.Vector;
import org.onsager.algorithms.shard.Shard;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;

/**
 * A {@link Shard} as plain arrays, which Spark can cache in memory or on disk; or else what is
 * wrong with a row.
 */
final class RowBlock implements Serializable {
  private static final long serialVersionUID = 1;

  /** With at most this share of non-zeros, a block stays sparse. */
  private static final double SPARSE_SHARE = 0.1;

  /** One row of the table, checked. */
  record Entry(Vector features, double label, double weight, double offset, int fold) {}

  /** Empty if the rows are sound. */
  private final String fault;

  private final int fold;
  private final int width;
  private final double[] labels;
  private final double[] weights;
  private final double[] offsets;

  /** Dense: the columns. Sparse: each row's non-zeros. */
  private final double[][] values;

  /** Sparse: the columns of each row's non-zeros. Dense: nothing. */
  private final int[][] indices;

  RowBlock(String fault) {
    this(fault, List.of(), 0, 0);
  }

  RowBlock(List<Entry> rows, int fold, int width) {
    this("", rows, fold, width);
  }

  private RowBlock(String fault, List<Entry> rows, int fold, int width) {
    this.fault = fault;
    this.fold = fold;
    this.width = width;
    this.labels = rows.stream().mapToDouble(Entry::label).toArray();
    this.weights = rows.stream().mapToDouble(Entry::weight).toArray();
    this.offsets = rows.stream().mapToDouble(Entry::offset).toArray();
    if (rows.stream().mapToLong(row -> row.features().numActives()).sum()
        <= SPARSE_SHARE * rows.size() * width) {
      List<org.apache.spark.ml.linalg.SparseVector> sparse =
          rows.stream().map(row -> row.features().toSparse()).toList();
      this.values = sparse.stream().map(row -> row.values()).toArray(double[][]::new);
      this.indices = sparse.stream().map(row -> row.indices()).toArray(int[][]::new);
    } else {
      this.values =
          transposed(
              rows.stream().map(row -> row.features().toArray()).toArray(double[][]::new), width);
      this.indices = new int[0][];
    }
  }

  /** In bands, so that the rows being read stay in the cache. */
  private static double[][] transposed(double[][] rows, int width) {
    double[][] columns = new double[width][rows.length];
    for (int from = 0; from < rows.length; from += 64) {
      int to = Math.min(rows.length, from + 64);
      for (int j = 0; j < width; j++) {
        for (int i = from; i < to; i++) {
          columns[j][i] = rows[i][j];
        }
      }
    }
    return columns;
  }

  /**
   * The rows.
   *
   * @throws InvalidInputException if this block stands for a bad row
   */
  Shard toShard() {
    if (!fault.isEmpty()) {
      throw new InvalidInputException(fault);
    }
    return new Shard(
        indices.length == 0 ? DenseMatrix.wrapColumns(labels.length, values) : sparse(),
        labels,
        weights,
        offsets,
        fold);
  }

  private Matrix sparse() {
    SparseBuilder builder = SparseMatrix.builder();
    for (int i = 0; i < indices.length; i++) {
      for (int k = 0; k < indices[i].length; k++) {
        builder.add(i, indices[i][k], values[i][k]);
      }
    }
    return builder.build(labels.length, width);
  }
}
