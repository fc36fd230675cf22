package org.onsager.core.numerics;

/** The 16-point Gauss–Legendre rule on [0, 1], which is exact for polynomials up to degree 31. */
public final class GaussLegendre {
  public static final int POINTS = 16;

  private static final double[] NODES = new double[POINTS];
  private static final double[] WEIGHTS = new double[POINTS];

  /** The two highest Legendre polynomials that the rule resolves, at its nodes. */
  private static final double[][] HIGHEST = new double[2][POINTS];

  static {
    for (int k = 0; k < POINTS; k++) {
      double x = -Math.cos(Math.PI * (k + 0.75) / (POINTS + 0.5));
      double slope = 0;
      for (int newtonStep = 0; newtonStep < 6; newtonStep++) {
        slope = POINTS * (x * legendre(POINTS, x) - legendre(POINTS - 1, x)) / (x * x - 1);
        x -= legendre(POINTS, x) / slope;
      }
      NODES[k] = (1 + x) / 2;
      WEIGHTS[k] = 1 / ((1 - x * x) * slope * slope);
      HIGHEST[0][k] = (2 * POINTS - 1) * legendre(POINTS - 1, x);
      HIGHEST[1][k] = (2 * POINTS - 3) * legendre(POINTS - 2, x);
    }
  }

  private GaussLegendre() {}

  private static double legendre(int degree, double x) {
    double previous = 0;
    double current = 1;
    for (int n = 0; n < degree; n++) {
      double next = ((2 * n + 1) * x * current - n * previous) / (n + 1);
      previous = current;
      current = next;
    }
    return current;
  }

  public static double node(int index) {
    return NODES[index];
  }

  public static double weight(int index) {
    return WEIGHTS[index];
  }

  /**
   * How far a function is from being resolved: the size of its two highest Legendre coefficients.
   * Where it is smooth, the rule's relative error is about the square of their relative size.
   *
   * @param terms the function's values at the nodes, each times its weight
   */
  public static double roughness(double[] terms) {
    double odd = 0;
    double even = 0;
    for (int k = 0; k < POINTS; k++) {
      odd += HIGHEST[0][k] * terms[k];
      even += HIGHEST[1][k] * terms[k];
    }
    return Math.abs(odd) + Math.abs(even);
  }
}
