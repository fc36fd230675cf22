package org.onsager.algorithms.kernel;

import java.util.Optional;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.RadialKernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** exp(−d²/(2·width²)). */
public final class GaussianKernel extends RadialKernel {
  private static final String NAME = "gaussian";

  /** With the width taken from the data. */
  public GaussianKernel() {
    this(Optional.empty());
  }

  /** Fixes the width, a positive distance between rows. */
  public GaussianKernel(double width) {
    this(Optional.of(width));
  }

  private GaussianKernel(Optional<Double> width) {
    super(width);
  }

  @Override
  protected void profile(double[] squares, LinearAlgebra algebra) {
    for (int i = 0; i < squares.length; i++) {
      squares[i] = -0.5 * squares[i];
    }
    algebra.exp(squares);
  }

  @Override
  protected Optional<Expression> profileFormula() {
    return Optional.of(Expression.parse("exp(-0.5 * x)"));
  }

  @Override
  protected Kernel withWidth(double width) {
    return new GaussianKernel(width);
  }

  @Override
  public Spec spec() {
    return withWidthIn(Spec.of(NAME));
  }

  /** Registers {@code gaussian}. */
  public static final class Factory extends SimpleProvider<Kernel> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Kernel.KIND,
          NAME,
          "The Gaussian (radial basis) kernel",
          (parameters, context) -> new GaussianKernel(parameters.find(WIDTH)),
          WIDTH);
    }
  }
}
