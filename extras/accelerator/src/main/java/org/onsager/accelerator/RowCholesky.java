package org.onsager.accelerator;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.concurrent.Cancellation;

/** A = L Lᵀ row by row: Lᵢⱼ = (Aᵢⱼ − Σₖ LᵢₖLⱼₖ)/Lⱼⱼ, over k &lt; j. */
final class RowCholesky {
  private RowCholesky() {}

  static Optional<double[][]> factor(double[][] symmetric, Kernels kernels) {
    double[][] rows = new double[symmetric.length][];
    for (int i = 0; i < rows.length; i++) {
      Cancellation.check();
      double[] row = Arrays.copyOf(symmetric[i], i + 1);
      for (int j = 0; j < i; j++) {
        row[j] = (row[j] - kernels.dot(row, rows[j], j)) / rows[j][j];
      }
      double pivot = row[i] - kernels.dot(row, row, i);
      if (!(pivot > 0 && Double.isFinite(pivot))) {
        return Optional.empty();
      }
      row[i] = Math.sqrt(pivot);
      rows[i] = row;
    }
    return Optional.of(rows);
  }
}
