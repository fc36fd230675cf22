package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = (z − y)²/2. */
public final class Squared extends PiecewiseQuadraticLoss {
  private static final String NAME = "squared";

  /** The loss of least squares, which {@code squared} names. */
  public Squared() {
    super(Argument.RESIDUAL, PiecewiseQuadratic.of(new Piece(1, 0, 0)));
  }

  @Override
  public boolean isLeastSquares() {
    return true;
  }

  @Override
  public Metric metric() {
    return Metric.MSE;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code squared}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Least squares: half the squared residual", Squared::new);
    }
  }
}
