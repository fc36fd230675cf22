package org.onsager.losses;

import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = max(0, |z − y| − ε), the loss of support vector regression; ε is {@code epsilon}. */
public final class EpsilonInsensitive extends PiecewiseQuadraticLoss {
  private static final String NAME = "epsilon-insensitive";
  private static final Parameter<Double> EPSILON =
      Parameter.number("epsilon", "the largest residual that costs nothing", Range.NON_NEGATIVE);

  private final double epsilon;

  /** Takes ε ≥ 0, in the units of the labels. */
  public EpsilonInsensitive(double epsilon) {
    super(Argument.RESIDUAL, shape(EPSILON.check(epsilon)));
    this.epsilon = epsilon;
  }

  private static PiecewiseQuadratic shape(double epsilon) {
    PiecewiseQuadratic left = PiecewiseQuadratic.of(Piece.linear(-1, -epsilon));
    return (epsilon == 0 ? left : left.then(-epsilon, Piece.ZERO))
        .then(epsilon, Piece.linear(1, -epsilon));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(EPSILON, epsilon);
  }

  /** Registers {@code epsilon-insensitive}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Support vector regression: free within epsilon, linear beyond",
          (parameters, context) -> new EpsilonInsensitive(parameters.get(EPSILON)),
          EPSILON);
    }
  }
}
