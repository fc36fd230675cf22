package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = |z − y|. */
public final class Absolute extends PiecewiseQuadraticLoss {
  private static final String NAME = "absolute";

  /** The loss of median regression, which {@code absolute} names. */
  public Absolute() {
    super(
        Argument.RESIDUAL, PiecewiseQuadratic.of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0)));
  }

  @Override
  public Metric metric() {
    return Metric.MAE;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code absolute}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Median regression: the absolute residual", Absolute::new);
    }
  }
}
