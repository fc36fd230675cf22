package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.onsager.core.linear.CodedColumn;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/** Some rows' cells along any axes of their layout. Each axis is coded once. */
final class Codes {
  private final Matrix features;
  private final Map<TermAxis, CodedColumn> columns = new ConcurrentHashMap<>();

  Codes(Matrix features) {
    this.features = features;
  }

  CodedColumn column(TermAxis axis) {
    CodedColumn column = columns.get(axis);
    if (column == null) {
      column = CodedInput.coded(axis, values(features, axis.column(), axis.missing()));
      columns.put(axis, column);
    }
    return column;
  }

  /** A column, with NaN where the next one, if it marks any, marks a number as missing. */
  static double[] values(Matrix features, int column, boolean marked) {
    double[] values = features.column(column);
    if (marked) {
      double[] marks = features.column(column + 1);
      Arrays.setAll(values, i -> marks[i] == 1 ? Double.NaN : values[i]);
    }
    return values;
  }

  /** That of a term with these axes, as {@link PairScreen} makes it. The intercept has none. */
  CodedMatrix matrix(List<TermAxis> axes) {
    List<CodedColumn> own = axes.stream().map(this::column).toList();
    return switch (own.size()) {
      case 0 -> new CodedMatrix(new CodedColumn(new char[features.rows()], new float[0], 1));
      case 1 -> new CodedMatrix(own.get(0));
      case 2 -> new CodedMatrix(own.get(0), own.get(1));
      default -> new CodedMatrix(own.get(0).times(own.get(1)), own.get(2));
    };
  }

  /** For each axis the weight in each cell, and last 1 if a row lies between two, or else 0. */
  double[][] census(List<TermAxis> axes, double[] weights, LinearAlgebra algebra) {
    double[][] sums = new double[axes.size()][];
    algebra.forEach(
        sums.length,
        k -> {
          CodedColumn column = column(axes.get(k));
          sums[k] =
              Vectors.append(
                  new CodedMatrix(column).transposeTimes(weights, algebra),
                  column.interpolates() ? 1 : 0);
        });
    return sums;
  }
}
