package org.onsager.scorer.model;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A function of one input, of two, or of two for each of a third's few values, as a table of cells
 * in which the last axis changes fastest. Along each axis it averages to 0 under the training
 * shares, so an unknown level adds nothing.
 *
 * @param errors the standard error of each value
 * @param shares each cell's share of the training weight
 * @param mean over the training rows, which is 0 but for a pair of dependent inputs
 * @param importance its standard deviation over the training rows
 * @param freedom its effective degrees of freedom
 */
public record AdditiveTerm(
    List<TermAxis> axes,
    double[] values,
    double[] errors,
    double[] shares,
    double mean,
    double importance,
    double freedom) {
  public static final int MAX_AXES = 3;

  /** That of its input, or {@code a*b} for a pair. */
  public String name() {
    return axes.stream().map(TermAxis::name).collect(Collectors.joining("*"));
  }
}
