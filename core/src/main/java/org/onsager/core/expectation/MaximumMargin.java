package org.onsager.core.expectation;

import java.util.Optional;
import java.util.stream.DoubleStream;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Setting;

/**
 * On separable classes, a loss with an exponential tail has no optimum as λ vanishes, but the
 * estimate's direction tends to that of the maximum margin (Rosset, Zhu and Hastie). This loss,
 * max(0, 1 − yz), reaches the same direction at a finite size.
 */
public final class MaximumMargin extends PiecewiseQuadraticLoss {
  /** What a result found this way must say. */
  public static final String REMARK =
      "The estimate grows without bound, towards the maximum margin. It is shown scaled to a margin"
          + " of 1.";

  private static final double FAR = 1e30;

  private MaximumMargin() {
    super(Argument.MARGIN, PiecewiseQuadratic.of(Piece.linear(-1, 1)).then(1, Piece.ZERO));
  }

  /**
   * The setting with this loss and with the penalty as it looks from afar, if its own loss has such
   * a tail and its penalty such a form.
   */
  public static Optional<Setting> of(Setting setting) {
    return leadingTerm(setting.penalty())
        .filter(penalty -> hasExponentialTail(setting.loss()))
        .map(
            penalty ->
                new Setting(
                    new MaximumMargin(),
                    penalty,
                    setting.ensemble(),
                    setting.teacher(),
                    setting.prior()));
  }

  private static boolean hasExponentialTail(Loss loss) {
    return loss.labels() == LabelDomain.BINARY
        && DoubleStream.of(-1, 1)
            .allMatch(
                y ->
                    loss.escapeDirection(y) == y
                        && Math.abs(loss.subgradient(30 * y, y))
                            <= 1e-3 * Math.abs(loss.subgradient(15 * y, y)));
  }

  /** The penalty itself if it is homogeneous, and else ridge if it ends as one quadratic. */
  private static Optional<Regularizer> leadingTerm(Regularizer penalty) {
    double unit = penalty.value(1);
    if (Math.abs(penalty.value(1e-3) * penalty.value(1e3) / (unit * unit) - 1) < 1e-9) {
      return Optional.of(penalty);
    }
    double far = penalty.value(FAR);
    return DoubleStream.of(penalty.value(-FAR), penalty.value(2 * FAR) / 4)
            .allMatch(other -> Math.abs(other / far - 1) < 1e-9)
        ? Optional.of(new Quadratic())
        : Optional.empty();
  }

  private static final class Quadratic extends PiecewiseQuadraticRegularizer {
    Quadratic() {
      super(PiecewiseQuadratic.of(new Piece(1, 0, 0)));
    }

    @Override
    public Spec spec() {
      return Spec.of("ridge");
    }
  }

  @Override
  public Spec spec() {
    return Spec.of("hinge");
  }
}
