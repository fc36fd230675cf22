package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = max(τ(y − z), (1 − τ)(z − y)); τ is {@code level}. */
public final class Quantile extends PiecewiseQuadraticLoss {
  private static final String NAME = "quantile";
  private static final Parameter<Double> LEVEL =
      Parameter.number("level", "the quantile to predict", Range.open(0, 1)).withDefault(0.5);

  private final double level;

  /** Takes τ, the quantile to predict, in (0, 1). */
  public Quantile(double level) {
    super(Argument.RESIDUAL, shape(LEVEL.check(level)));
    this.level = level;
  }

  private static PiecewiseQuadratic shape(double level) {
    return PiecewiseQuadratic.of(Piece.linear(-level, 0)).then(0, Piece.linear(1 - level, 0));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(LEVEL, level);
  }

  /** Registers {@code quantile}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Quantile regression: the pinball loss",
          (parameters, context) -> new Quantile(parameters.get(LEVEL)),
          LEVEL);
    }
  }
}
