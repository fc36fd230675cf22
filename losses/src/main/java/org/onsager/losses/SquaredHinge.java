package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = max(0, 1 − yz)², for y = ±1. */
public final class SquaredHinge extends PiecewiseQuadraticLoss {
  private static final String NAME = "squared-hinge";

  /** The differentiable hinge, which {@code squared-hinge} names. */
  public SquaredHinge() {
    super(Argument.MARGIN, PiecewiseQuadratic.of(new Piece(2, -2, 1)).then(1, Piece.ZERO));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code squared-hinge}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Support vector classification with a differentiable loss",
          SquaredHinge::new);
    }
  }
}
