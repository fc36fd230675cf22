package org.onsager.algorithms.newton;

import org.onsager.core.linear.ArrowFactor;
import org.onsager.core.linear.ArrowGram;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The damped Hessian of all columns, where most are the levels of one category. */
final class ArrowFace implements FaceFactor {
  private final ArrowGram gram;
  private final double[] damping;
  private final ArrowFactor factor;
  private int size;

  ArrowFace(ArrowGram gram, double[] damping) {
    this.gram = gram;
    this.damping = damping;
    this.factor = gram.factor(FreeFactor.RIDGE);
  }

  QuadraticModel model(double[] gradient, LinearAlgebra algebra) {
    return new ColumnModel(
        gram.combination(), gram.columnSquares(), () -> gram::times, gradient, damping, algebra);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int[] outsiders() {
    return Vectors.where(damping.length, k -> !factor.isFree(k));
  }

  @Override
  public void match(double[] wanted) {
    factor.match(Vectors.plus(wanted, 1, damping));
    size = damping.length - outsiders().length;
  }

  @Override
  public double[] solve(double[] right) {
    return factor.solve(right);
  }

  @Override
  public void pin(int coordinate) {
    factor.pin(coordinate);
    size--;
  }
}
