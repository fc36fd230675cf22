package org.onsager.regularizers;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** f = x²/2. */
public final class Ridge extends PiecewiseQuadraticRegularizer {
  private static final String NAME = "ridge";

  /** The L2 penalty, which {@code ridge} names. */
  public Ridge() {
    super(PiecewiseQuadratic.of(new Piece(1, 0, 0)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code ridge}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "Half the squared coefficient: shrinks, but keeps every column",
          Ridge::new);
    }
  }
}
