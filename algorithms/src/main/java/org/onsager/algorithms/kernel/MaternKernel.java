package org.onsager.algorithms.kernel;

import java.util.List;
import java.util.Optional;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.RadialKernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * With u = √(2·order)·d/width: (1 + u)e^(−u) for order 1.5, and (1 + u + u²/3)e^(−u) for order 2.5.
 */
public final class MaternKernel extends RadialKernel {
  private static final String NAME = "matern";
  private static final Parameter<Double> ORDER =
      Parameter.choice("order", "the smoothness", List.of(1.5, 2.5)).withDefault(1.5);

  private final double order;

  /** With the width taken from the data. */
  public MaternKernel(double order) {
    this(order, Optional.empty());
  }

  /** Takes the order, 1.5 or 2.5, and the width, a positive distance between rows. */
  public MaternKernel(double order, double width) {
    this(order, Optional.of(width));
  }

  private MaternKernel(double order, Optional<Double> width) {
    super(width);
    this.order = ORDER.check(order);
  }

  @Override
  protected void profile(double[] squares, LinearAlgebra algebra) {
    double[] factors = new double[squares.length];
    double quadratic = order > 2 ? 1.0 / 3 : 0;
    for (int i = 0; i < squares.length; i++) {
      double u = Math.min(Math.sqrt(2 * order * squares[i]), 1e3);
      factors[i] = 1 + u + quadratic * u * u;
      squares[i] = -u;
    }
    algebra.exp(squares);
    for (int i = 0; i < squares.length; i++) {
      squares[i] *= factors[i];
    }
  }

  @Override
  protected Optional<Expression> profileFormula() {
    Expression u = Expression.parse("min(sqrt(" + 2 * order + " * x), 1000)");
    String factor = order > 2 ? "(1 + x + x * x / 3)" : "(1 + x)";
    return Optional.of(Expression.parse(factor + " * exp(-x)").after(u));
  }

  @Override
  protected Kernel withWidth(double width) {
    return new MaternKernel(order, width);
  }

  @Override
  public Spec spec() {
    return withWidthIn(Spec.of(NAME).with(ORDER, order));
  }

  /** Registers {@code matern}. */
  public static final class Factory extends SimpleProvider<Kernel> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Kernel.KIND,
          NAME,
          "The Matern kernel, between Laplacian and Gaussian",
          (parameters, context) -> new MaternKernel(parameters.get(ORDER), parameters.find(WIDTH)),
          ORDER,
          WIDTH);
    }
  }
}
