package org.onsager.benchmarks.data;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;

/**
 * Samples as {@link Doubles}: the rows, the columns, 1 if sparse or else 0, and the labels. Dense
 * columns follow whole. Sparse ones follow as the count of each column's entries, then all their
 * rows, then all their values.
 */
public final class SamplesFile {
  private SamplesFile() {}

  public static void write(Path file, Samples samples) throws IOException {
    Matrix features = samples.features();
    boolean sparse = features instanceof SparseMatrix;
    double[] shape = {features.rows(), features.columns(), sparse ? 1 : 0};
    Doubles.write(
        file,
        Stream.concat(
            Stream.of(shape, samples.labels()),
            sparse
                ? compressed(features)
                : IntStream.range(0, features.columns()).mapToObj(features::column)));
  }

  private static Stream<double[]> compressed(Matrix features) {
    List<Matrix.Entries> columns =
        IntStream.range(0, features.columns()).mapToObj(features::entries).toList();
    return Stream.concat(
        Stream.of(columns.stream().mapToDouble(Matrix.Entries::count).toArray()),
        Stream.concat(
            columns.stream().map(column -> Vectors.of(column.count(), column::row)),
            columns.stream().map(column -> Vectors.of(column.count(), column::value))));
  }

  public static Samples read(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      double[] shape = Doubles.take(in, 3);
      int rows = (int) shape[0];
      int columns = (int) shape[1];
      double[] labels = Doubles.take(in, rows);
      return Samples.of(
          shape[2] == 1 ? sparse(in, rows, columns) : dense(in, rows, columns), labels);
    }
  }

  private static Matrix dense(InputStream in, int rows, int columns) throws IOException {
    double[][] entries = new double[columns][];
    for (int j = 0; j < columns; j++) {
      entries[j] = Doubles.take(in, rows);
    }
    return DenseMatrix.wrapColumns(rows, entries);
  }

  private static Matrix sparse(InputStream in, int rows, int columns) throws IOException {
    double[] counts = Doubles.take(in, columns);
    double[] places = Doubles.take(in, (int) Vectors.sum(counts));
    SparseBuilder builder = SparseMatrix.builder();
    int next = 0;
    for (int j = 0; j < columns; j++) {
      for (double value : Doubles.take(in, (int) counts[j])) {
        builder.add((int) places[next++], j, value);
      }
    }
    return builder.build(rows, columns);
  }
}
