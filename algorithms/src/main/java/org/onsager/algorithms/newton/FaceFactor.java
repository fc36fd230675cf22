package org.onsager.algorithms.newton;

/** A factorisation of a Hessian plus a diagonal, on the coordinates that are free. */
interface FaceFactor {
  /** The number of free coordinates. */
  int size();

  /** The coordinates that are not free, of those that were last matched. */
  int[] outsiders();

  /** Makes the free coordinates those whose entry is not NaN, and adds that to their diagonal. */
  void match(double[] wanted);

  /** Both vectors have an entry for every coordinate. The solution is 0 in those not free. */
  double[] solve(double[] right);

  /** Takes a free coordinate out. */
  void pin(int coordinate);
}
