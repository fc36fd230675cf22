package org.onsager.algorithms.kernel;

import java.util.Optional;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.RadialKernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** exp(−d/width). */
public final class LaplacianKernel extends RadialKernel {
  private static final String NAME = "laplacian";

  /** With the width taken from the data. */
  public LaplacianKernel() {
    this(Optional.empty());
  }

  /** Fixes the width, a positive distance between rows. */
  public LaplacianKernel(double width) {
    this(Optional.of(width));
  }

  private LaplacianKernel(Optional<Double> width) {
    super(width);
  }

  @Override
  protected void profile(double[] squares, LinearAlgebra algebra) {
    for (int i = 0; i < squares.length; i++) {
      squares[i] = -Math.sqrt(squares[i]);
    }
    algebra.exp(squares);
  }

  @Override
  protected Optional<Expression> profileFormula() {
    return Optional.of(Expression.parse("exp(-sqrt(x))"));
  }

  @Override
  protected Kernel withWidth(double width) {
    return new LaplacianKernel(width);
  }

  @Override
  public Spec spec() {
    return withWidthIn(Spec.of(NAME));
  }

  /** Registers {@code laplacian}. */
  public static final class Factory extends SimpleProvider<Kernel> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Kernel.KIND,
          NAME,
          "The exponential of minus the distance",
          (parameters, context) -> new LaplacianKernel(parameters.find(WIDTH)),
          WIDTH);
    }
  }
}
