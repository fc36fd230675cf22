package org.onsager.regularizers;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** f = x for x ≥ 0, and +∞ below. At λ = 0 only the constraint is left. */
public final class NonNegativeLasso extends PiecewiseQuadraticRegularizer {
  private static final String NAME = "non-negative-lasso";

  /** The L1 penalty with every penalised coefficient kept at zero or above. */
  public NonNegativeLasso() {
    super(PiecewiseQuadratic.of(Piece.FORBIDDEN).then(0, Piece.linear(1, 0)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code non-negative-lasso}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "The lasso, with coefficients kept at zero or above",
          NonNegativeLasso::new);
    }
  }
}
