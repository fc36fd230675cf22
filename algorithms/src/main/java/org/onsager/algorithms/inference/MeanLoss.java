package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.List;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;

/**
 * A smooth loss as a function of the coefficients of standardised columns. Coefficient k·width + j
 * belongs to output k and column j, and an intercept is the last column.
 */
final class MeanLoss {

  final Criterion criterion;

  /** Those of positive weight. */
  final Samples rows;

  /** Their places among the rows that were given. */
  final int[] kept;

  final Matrix matrix;
  final int outputs;
  final int width;

  /** Of the rows, with a sum of 1. */
  final double[] weights;

  final Observations observations;

  /** Whether the rows are coupled, as by the risk sets of survival times. */
  final boolean coupled;

  final double[] scales;
  final LinearAlgebra algebra;
  private final double[] centres;

  MeanLoss(Criterion criterion, Samples given, boolean intercept, LinearAlgebra algebra) {
    this.kept = Vectors.support(given.weights());
    this.criterion = criterion;
    this.rows = kept.length == given.rows() ? given : given.selectRows(kept);
    this.algebra = algebra;
    double[] relative = Vectors.scaled(1 / Vectors.largest(rows.weights()), rows.weights());
    this.weights = Vectors.scaled(1 / Vectors.sum(relative), relative);
    this.observations = Observations.of(criterion, rows);
    this.coupled = !criterion.hasIntercept();
    ColumnMoments[] moments = ColumnMoments.of(rows.features(), weights, algebra);
    this.centres = Vectors.of(moments.length, j -> intercept || coupled ? moments[j].mean() : 0);
    this.scales =
        Vectors.of(
            moments.length,
            j -> Math.hypot(moments[j].deviation(), moments[j].mean() - centres[j]));
    Arrays.setAll(scales, j -> scales[j] > 0 ? scales[j] : 1);
    Matrix standardized = rows.features().standardized(centres, scales, algebra);
    this.matrix = intercept && !coupled ? standardized.withOnes() : standardized;
    this.outputs = criterion.outputs(rows);
    this.width = matrix.columns();
  }

  int size() {
    return outputs * width;
  }

  /** The coefficients that stand for a model of each output. */
  double[] coefficients(List<LinearModel> models) {
    return Vectors.of(
        size(),
        c -> {
          LinearModel own = models.get(c / width);
          int j = c % width;
          return j < scales.length
              ? own.coefficients()[j] * scales[j]
              : own.intercept() + algebra.dot(own.coefficients(), centres);
        });
  }

  /** One output's entries of a vector over all coefficients. */
  double[] part(double[] values, int output) {
    return Arrays.copyOfRange(values, output * width, (output + 1) * width);
  }

  /** One output's coefficient of a column on the original scale, or its intercept, as cᵀx. */
  double[] contrast(int column) {
    return column < scales.length
        ? Vectors.scaled(1 / scales[column], Vectors.unit(width, column))
        : Vectors.of(width, j -> j < scales.length ? -centres[j] / scales[j] : 1);
  }

  /** By output and row, how the links change along a direction. */
  double[][] changes(double[] direction, LinearAlgebra algebra) {
    return Vectors.table(outputs, k -> matrix.times(part(direction, k), algebra));
  }

  /** By output and row, with the offsets. */
  double[][] links(double[] coefficients) {
    double[][] links = changes(coefficients, algebra);
    Arrays.setAll(links, k -> Vectors.plus(links[k], 1, rows.offsets()));
    return links;
  }

  double value(double[] coefficients) {
    return criterion.total(links(coefficients), rows, weights);
  }
}
