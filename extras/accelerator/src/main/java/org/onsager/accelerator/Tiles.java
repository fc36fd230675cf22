package org.onsager.accelerator;

/** A way to compute a {@link Product} one rectangle at a time. */
interface Tiles {
  /** The longest side of a tile that suits this way. */
  int side();

  /** Multiply-adds that make a task worth its fixed costs. */
  double leastWork();

  /**
   * Sums some terms into a rectangle of the result, which holds zeros. In a symmetric product only
   * the entries on and below the diagonal must be right.
   */
  void fill(Product product, Span rows, Span columns, Span terms, double[][] result);
}
