package org.onsager.algorithms.pooled;

import org.onsager.algorithms.newton.StoredHessian;

/**
 * The mean loss of some rows. Its variables are the <em>base</em> coefficients: one per column,
 * centred at the mean of all rows but not scaled, and a last one for the constant.
 */
public interface EmpiricalRisk {
  Evaluation at(double[] base);

  StoredHessian hessian(double[] base);

  /**
   * The loss at one point.
   *
   * @param dualNorm the root mean square of g′
   * @param curvatureNorm that of g″
   */
  record Evaluation(double value, double[] gradient, double dualNorm, double curvatureNorm) {}
}
