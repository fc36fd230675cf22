package org.onsager.algorithms.spectral;

import org.onsager.core.filter.RowVectors;

/** A feature map Φ on the rows, in whatever coordinates the model keeps its coefficients. */
public interface Features {
  int size();

  /** The predictions of these coefficients, one per row. */
  double[] image(double[] coefficients);

  /** The coefficients of Σᵢ rᵢφᵢ. */
  double[] combine(double[] rowValues);

  /** Whether there is one coefficient per row, so that the model's norm is cᵀKc. */
  boolean isDual();

  /** The eigenvalues of Σᵢ wᵢφᵢφᵢᵀ; zeros may be left out. */
  double[] eigenvalues(double[] weights);

  /** The features one row at a time, which may take a copy of them all. */
  RowVectors byRows();

  /** The largest ‖φᵢ‖², or a bound on it. */
  double largestSquare();
}
