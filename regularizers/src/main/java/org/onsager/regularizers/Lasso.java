package org.onsager.regularizers;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** f = |x|. */
public final class Lasso extends PiecewiseQuadraticRegularizer {
  private static final String NAME = "lasso";

  /** The L1 penalty, which {@code lasso} names. */
  public Lasso() {
    super(PiecewiseQuadratic.of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code lasso}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(Regularizer.KIND, NAME, "The absolute coefficient: selects columns", Lasso::new);
    }
  }
}
