package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.SmoothLoss;
import org.onsager.scorer.expression.Expression;

/** A likelihood whose mean is e^z. It is least at z = log y, so a label of 0 escapes downwards. */
abstract class LogLinkLoss extends SmoothLoss {
  LogLinkLoss(LabelDomain labels) {
    super(labels);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(Expression.EXP);
  }

  @Override
  public double bestPrediction(double label) {
    return Math.log(label);
  }

  @Override
  public int escapeDirection(double label) {
    return label == 0 ? -1 : 0;
  }

  @Override
  public int recessionDirection(double label) {
    return escapeDirection(label);
  }
}
