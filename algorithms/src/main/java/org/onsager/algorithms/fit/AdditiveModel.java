package org.onsager.algorithms.fit;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.numerics.Chunks;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermValues;

/** An intercept plus curves, levels and pairs, by falling importance. */
@SuppressWarnings("exports") // Only the application reads the tables.
public record AdditiveModel(List<AdditiveTerm> terms, @Override double intercept)
    implements Predictor {
  @Override
  public double[] link(Matrix features, LinearAlgebra algebra) {
    double[] links = new double[features.rows()];
    Matrix dense = DenseMatrix.of(features);
    Matrix.Entries[] columns =
        IntStream.range(0, dense.columns()).mapToObj(dense::entries).toArray(Matrix.Entries[]::new);
    Chunks.forEach(
        links.length,
        algebra,
        (index, from, to) -> {
          TermValues values = new TermValues(terms);
          double[] row = new double[columns.length];
          for (int i = from; i < to; i++) {
            for (int j = 0; j < row.length; j++) {
              row[j] = columns[j].value(i);
            }
            links[i] = intercept + values.sum(row);
          }
        });
    return links;
  }
}
