package org.onsager.app.result;

/**
 * A test of all the coefficients of a term at once.
 *
 * @param statistic on the scale of χ². Where the noise is estimated, p comes from F for the
 *     statistic over its degrees of freedom
 */
public record TermTest(double statistic, int degreesOfFreedom, double p) {
  /** The name under which all terms are tested together. */
  public static final String ALL = "(all)";
}
