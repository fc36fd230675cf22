package com.example.plugin;

import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** F = Σ (xⱼ − x̄)²/2, which draws a group's coefficients towards their mean. */
public final class Pooling extends PiecewiseQuadraticRegularizer implements BlockRegularizer {
  public Pooling() {
    super(PiecewiseQuadratic.of(Piece.ZERO)); // F on a block of one
  }

  @Override
  public double value(double[] x) {
    return Math.pow(Vectors.norm(gradient(x)), 2) / 2;
  }

  @Override
  public double[] prox(double[] point, double step) {
    return Vectors.plus(point, -step / (1 + step), gradient(point));
  }

  @Override
  public double[] gradient(double[] x) {
    double mean = Vectors.mean(x);
    return Vectors.of(x.length, j -> x[j] - mean);
  }

  @Override
  public double[][] hessian(double[] x) {
    return Vectors.table(x.length, j -> gradient(Vectors.unit(x.length, j)));
  }

  @Override
  public Spec spec() {
    return Spec.of("pooling");
  }

  /** Registers {@code pooling}. */
  public static final class Factory extends Provider<Regularizer> {
    public Factory() {
      super(Regularizer.KIND, "pooling", "Draws a group's coefficients towards their mean");
    }

    @Override
    public Regularizer create(Parameters parameters, Context context) {
      return new Pooling();
    }
  }
}
