package org.onsager.algorithms.fit;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/** A fitted function of a row, on the scale of the original columns. */
public sealed interface Predictor permits AdditiveModel, LinearModel, KernelModel {
  /** The value for each row, before any offset or inverse link. */
  double[] link(Matrix features, LinearAlgebra algebra);

  /** The constant term, on the original scale; 0 if none was fitted. */
  double intercept();
}
