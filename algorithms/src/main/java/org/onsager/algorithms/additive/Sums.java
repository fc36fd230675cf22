package org.onsager.algorithms.additive;

import java.util.List;
import java.util.function.Supplier;
import org.onsager.core.linear.CodedMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/** The rows of a fit, which it sees only through sums over them. Weights average 1. */
interface Sums {
  /** What a histogram adds up. Each has the row's weight as a factor. */
  enum Summand {
    WEIGHT,
    SLOPE,
    SQUARED_SLOPE,
    CURVATURE
  }

  /**
   * A sum for each cell of the product of some axes.
   *
   * @param matrix that of the rows {@linkplain Sums#atHand at hand}
   */
  record Histogram(Summand summand, int output, List<TermAxis> axes, CodedMatrix matrix) {
    Histogram(Summand summand, int output, Term term) {
      this(summand, output, term.axes(), term.matrix);
    }
  }

  /** The rows at some links. */
  interface Point {
    /** In memory each is formed when it is got. Elsewhere the call is a pass, so ask for many. */
    List<Supplier<double[]>> histograms(List<Histogram> wanted);

    /** The loss. */
    double value();

    /** As {@link Likelihood#noise}. */
    double[] noise();

    /** By output, those of the rows at hand, with their offsets. */
    double[][] links();

    /** By output, those of the rows at hand. */
    double[][] curvatures();
  }

  /** The rows on this machine, which are all of them or a sample. */
  Likelihood atHand();

  /** The weight of all rows. */
  double size();

  /** At the sum of these tables, which are by output and then by term. */
  Point at(List<Term> terms, double[][][] tables);

  /** For each term, the weighted sums of its table's values and of their squares. */
  double[][] powers(List<Term> terms, double[][] tables);

  /** For each term, the mean and the standard deviation of its table. */
  default double[][] moments(List<Term> terms, double[][] tables) {
    double size = size();
    return Vectors.each(
        powers(terms, tables),
        sums -> {
          // Terms are centred, or nearly so, and the difference loses no digits.
          double mean = sums[0] / size;
          return new double[] {mean, Math.sqrt(Math.max(0, sums[1] / size - mean * mean))};
        });
  }
}
