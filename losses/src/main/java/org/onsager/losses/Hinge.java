package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** g = max(0, 1 − yz), for y = ±1. */
public final class Hinge extends PiecewiseQuadraticLoss {
  private static final String NAME = "hinge";

  /** The support vector machine's loss, which {@code hinge} names. */
  public Hinge() {
    super(Argument.MARGIN, PiecewiseQuadratic.of(Piece.linear(-1, 1)).then(1, Piece.ZERO));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code hinge}. */
  public static final class Factory extends Provider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Support vector classification");
    }

    @Override
    public Loss create(Parameters parameters, Context context) {
      return new Hinge();
    }
  }
}
