package org.onsager.regularizers;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** f = r|x| + (1 − r)x²/2; r is {@code l1Ratio}. */
public final class ElasticNet extends PiecewiseQuadraticRegularizer {
  private static final String NAME = "elastic-net";
  private static final Parameter<Double> L1_RATIO =
      Parameter.number("l1-ratio", "the lasso's share", Range.closed(0, 1)).withDefault(0.5);

  private final double l1Ratio;

  /** Takes r in [0, 1]: 1 is the lasso, and 0 is ridge. */
  public ElasticNet(double l1Ratio) {
    super(shape(L1_RATIO.check(l1Ratio)));
    this.l1Ratio = l1Ratio;
  }

  private static PiecewiseQuadratic shape(double ratio) {
    PiecewiseQuadratic negative = PiecewiseQuadratic.of(new Piece(1 - ratio, -ratio, 0));
    return ratio == 0 ? negative : negative.then(0, new Piece(1 - ratio, ratio, 0));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(L1_RATIO, l1Ratio);
  }

  /** Registers {@code elastic-net}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "A blend of lasso and ridge",
          (parameters, context) -> new ElasticNet(parameters.get(L1_RATIO)),
          L1_RATIO);
    }
  }
}
