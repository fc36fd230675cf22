package org.onsager.core.function;

/**
 * A convex penalty F(x) on a block of coefficients, such as the levels of a category. It is finite
 * and least at 0. On a block of one it is the {@link Regularizer} that it extends, so it serves
 * wherever a penalty does, and is registered as one.
 */
public interface BlockRegularizer extends Regularizer {
  /** F(x), without λ or the block's factor. */
  double value(double[] block);

  /** The x that minimises step·F(x) + ‖x − point‖²/2, as a new array. */
  double[] prox(double[] point, double step);

  /** ∇F at a block that is not all zero. Entries that are zero stay there, and are not read. */
  double[] gradient(double[] block);

  /** ∇²F at such a block, under the same rule. */
  double[][] hessian(double[] block);
}
