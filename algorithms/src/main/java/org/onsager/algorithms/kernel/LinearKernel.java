package org.onsager.algorithms.kernel;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.Points;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.KernelFormula;

/** aᵀb. */
public final class LinearKernel implements Kernel {
  private static final String NAME = "linear";

  /** The kernel whose models are linear in the columns. */
  public LinearKernel() {}

  @Override
  public double value(double[] a, double[] b) {
    return Vectors.sum(Vectors.product(a, b));
  }

  @Override
  public UnaryOperator<double[]> against(double[][] points, LinearAlgebra algebra) {
    return new Points(points, algebra)::products;
  }

  @Override
  public Optional<KernelFormula> formula(int columns) {
    return Optional.of(new KernelFormula(false, Expression.X));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code linear}. */
  public static final class Factory extends SimpleProvider<Kernel> {
    /** Called by the service loader. */
    public Factory() {
      super(Kernel.KIND, NAME, "The inner product", LinearKernel::new);
    }
  }
}
