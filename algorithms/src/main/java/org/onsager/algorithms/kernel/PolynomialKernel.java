package org.onsager.algorithms.kernel;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.kernel.Points;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.KernelFormula;

/** (1 + aᵀb/p)^degree, for rows of p entries. */
public final class PolynomialKernel implements Kernel {
  private static final String NAME = "polynomial";
  private static final Parameter<Integer> DEGREE =
      Parameter.integer("degree", "the highest power", Range.closed(1, 100)).withDefault(3);

  private final int degree;

  /** Takes the highest power, from 1 to 100. */
  public PolynomialKernel(int degree) {
    this.degree = DEGREE.check(degree);
  }

  @Override
  public double value(double[] a, double[] b) {
    return raise(Vectors.sum(Vectors.product(a, b)), a.length);
  }

  @Override
  public UnaryOperator<double[]> against(double[][] points, LinearAlgebra algebra) {
    Points stored = new Points(points, algebra);
    return other -> {
      double[] values = stored.products(other);
      Arrays.setAll(values, i -> raise(values[i], other.length));
      return values;
    };
  }

  private double raise(double product, int columns) {
    double base = 1 + product / Math.max(1, columns);
    double power = base;
    for (int k = 1; k < degree; k++) {
      power *= base;
    }
    return power;
  }

  @Override
  public Optional<KernelFormula> formula(int columns) {
    String power = "pow(1 + x / " + Math.max(1, columns) + ", " + degree + ")";
    return Optional.of(new KernelFormula(false, Expression.parse(power)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DEGREE, degree);
  }

  /** Registers {@code polynomial}. */
  public static final class Factory extends SimpleProvider<Kernel> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Kernel.KIND,
          NAME,
          "All products of columns, up to a degree",
          (parameters, context) -> new PolynomialKernel(parameters.get(DEGREE)),
          DEGREE);
    }
  }
}
