package org.onsager.algorithms.newton;

import java.util.function.Supplier;
import org.onsager.core.solver.Yardstick;

/** A point known only through sums over the rows. Its Hessian is formed when it is asked for. */
public record SummedPoint(
    double[] coefficients,
    double value,
    double[] gradient,
    Yardstick yardstick,
    Supplier<StoredHessian> lazyHessian)
    implements SmoothObjective.Point {
  @Override
  public double[] duals() {
    return new double[0];
  }

  @Override
  public StoredHessian hessian() {
    return lazyHessian.get();
  }
}
