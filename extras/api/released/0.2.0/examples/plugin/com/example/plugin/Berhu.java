package com.example.plugin;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;

/** f = |x| up to δ, and (x² + δ²)/(2δ) beyond: the reversed Huber function. */
public final class Berhu extends PiecewiseQuadraticRegularizer {
  private static final Parameter<Double> DELTA =
      Parameter.number("delta", "the size at which the lasso turns into ridge", Range.POSITIVE)
          .withDefault(1.0);

  private final double delta;

  public Berhu(double delta) {
    super(shape(DELTA.check(delta)));
    this.delta = delta;
  }

  private static PiecewiseQuadratic shape(double delta) {
    Piece outer = new Piece(1 / delta, 0, delta / 2);
    return PiecewiseQuadratic.of(outer)
        .then(-delta, Piece.linear(-1, 0))
        .then(0, Piece.linear(1, 0))
        .then(delta, outer);
  }

  @Override
  public Spec spec() {
    return Spec.of("berhu").with(DELTA, delta);
  }

  /** Registers {@code berhu}. */
  public static final class Factory extends Provider<Regularizer> {
    public Factory() {
      super(Regularizer.KIND, "berhu", "The lasso for small coefficients, ridge for large", DELTA);
    }

    @Override
    public Regularizer create(Parameters parameters, Context context) {
      return new Berhu(parameters.get(DELTA));
    }
  }
}
