package org.onsager.app.score;

import java.util.List;

/** What counts as too large, in a model file and in its predictions. */
public final class Overflow {
  /**
   * A larger coefficient or intercept overflows on ordinary rows, so a file with one is damaged.
   */
  public static final double MAX_COEFFICIENT = 1e300;

  /** Completes "it must be …". */
  public static final String COEFFICIENT = "at most 1e300 in size, or predictions overflow";

  private static final double MAX_EXPONENT = Math.log(Double.MAX_VALUE);

  private Overflow() {}

  /**
   * The largest link of a survival model. Its hazard is relative to a row of zeros, which may be so
   * far from any real row that only the logarithm is finite. So a link overflows only if it also
   * does beside the baseline.
   */
  public static double maxLogHazard(List<SurvivalCurve> curves) {
    double least = 0;
    for (SurvivalCurve curve : curves) {
      least = curve.logHazards().length == 0 ? least : Math.min(least, curve.logHazards()[0]);
    }
    return MAX_EXPONENT - least;
  }
}
