package org.onsager.core.validation;

import java.util.Locale;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;

/** The kind of standard error of a coefficient. */
public enum Errors {
  /** They take the loss's own account of the noise to be true. */
  CLASSICAL,
  /** They take each row's noise from its residual, so they survive a variance that is wrong. */
  SANDWICH;

  /** Whether an unpenalised fit under this loss has errors of this kind. */
  public boolean suits(Loss loss) {
    return loss.derivatives().isPresent()
        && (this == SANDWICH
            || loss.hasUnitDispersion()
            || loss.varianceFunction().isPresent()
            || loss.curvature().isConstant());
  }

  /** As the command line writes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a fit under this joint loss has such errors. */
  public boolean suits(JointLoss loss) {
    return this == SANDWICH || loss.isLikelihood() || loss.curvature().isConstant();
  }
}
