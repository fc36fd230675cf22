package org.onsager.regularizers;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** f = 0. */
public final class NoPenalty extends PiecewiseQuadraticRegularizer {
  private static final String NAME = "none";

  /** The penalty of an unregularised fit, on which λ has no effect. */
  public NoPenalty() {
    super(PiecewiseQuadratic.of(Piece.ZERO));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code none}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(Regularizer.KIND, NAME, "No penalty", NoPenalty::new);
    }
  }
}
