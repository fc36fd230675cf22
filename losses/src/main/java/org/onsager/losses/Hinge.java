package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.SimpleProvider;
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
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Support vector classification", Hinge::new);
    }
  }
}
