package org.onsager.algorithms.fit;

import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;

/** How a loss's predictions are scored against two classes. */
public final class Scoring {
  private Scoring() {}

  /**
   * Whether predictions under this loss are on the scale of any two labels, so that the nearer is
   * their class.
   */
  public static boolean classifiesByRegression(Loss loss) {
    return loss.labels() == LabelDomain.REAL && loss.inverseLink().isEmpty();
  }
}
