package org.onsager.theory.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.Vectors;

/**
 * The constants of a filter, measured on a grid of σ in [0, 1] and of λ, so that they need nothing
 * of a plugin but its recurrence or formula: E = sup λ|g(σ)|, F_p = sup |r(σ)|σᵖ/λᵖ, and the
 * qualification, the largest p for which F_p is finite.
 */
public final class FilterConstants {
  /** A filter whose F_p is bounded up to this p is reported to have an infinite qualification. */
  public static final int HIGHEST_ORDER = 24;

  private static final int LONGEST_RUN = 16_384;
  private static final int SNAPSHOTS_PER_OCTAVE = 8;
  private static final int POINTS_PER_DECADE = 100;

  /** The least exponent in 1/λ that counts as growth of F_p. */
  private static final double GROWING = 0.25;

  private static final double RESOLUTION = 0.02;

  /** In falling order of λ. */
  private final List<Snapshot> snapshots;

  private final double qualification;

  /** The filter at one λ, in logarithms so that high powers do not overflow. */
  private record Snapshot(
      double lambda, double largestGain, double[] logEigenvalues, double[] logResiduals) {
    static Snapshot of(double lambda, double[] eigenvalues, double[] gains, double[] residuals) {
      return new Snapshot(
          lambda,
          Vectors.largest(gains),
          Arrays.stream(eigenvalues).map(Math::log).toArray(),
          Arrays.stream(residuals)
              .map(
                  residual ->
                      Math.abs(residual) < 1e-280
                          ? Double.NEGATIVE_INFINITY
                          : Math.log(Math.abs(residual)))
              .toArray());
    }

    double logBound(double order) {
      double largest = Double.NEGATIVE_INFINITY;
      for (int k = 0; k < logResiduals.length; k++) {
        largest = Math.max(largest, logResiduals[k] + (order == 0 ? 0 : order * logEigenvalues[k]));
      }
      return largest - order * Math.log(lambda);
    }
  }

  private FilterConstants(List<Snapshot> snapshots) {
    this.snapshots = snapshots;
    this.qualification = measureQualification();
  }

  /**
   * Measures a filter at step 1.
   *
   * @throws InvalidInputException if it adapts to the data
   * @throws NoAnswerException if it diverges
   */
  public static FilterConstants of(SpectralFilter filter) {
    List<Snapshot> snapshots =
        filter instanceof IterativeFilter iterative
            ? run(iterative)
            : sample((DirectFilter) filter);
    if (!snapshots.stream()
        .allMatch(
            snapshot ->
                snapshot.logBound(0) < Math.log(1e6) && Double.isFinite(snapshot.largestGain()))) {
      throw NoAnswerException.of(
          "The filter '%s' diverges on [0, 1] at step 1, so it has no finite constants.",
          filter.spec());
    }
    return new FilterConstants(snapshots);
  }

  /** Logarithmic towards 0, and even in the angle in which polynomial residuals oscillate. */
  private static double[] grid() {
    int decades = 12;
    DoubleStream logarithmic =
        IntStream.rangeClosed(0, decades * POINTS_PER_DECADE)
            .mapToDouble(k -> Math.pow(10, -(double) k / POINTS_PER_DECADE));
    return DoubleStream.concat(
            logarithmic,
            IntStream.range(0, 701).mapToDouble(k -> Math.pow(Math.sin(Math.PI / 2 * k / 701), 2)))
        .toArray();
  }

  private static List<Snapshot> run(IterativeFilter filter) {
    double[] eigenvalues = grid();
    Supplier<double[]> gains = FilterValues.gains(filter, 1, eigenvalues);
    Supplier<double[]> residuals = FilterValues.residuals(filter, 1, eigenvalues);
    List<Snapshot> snapshots = new ArrayList<>();
    for (int t = 1; t <= LONGEST_RUN; t++) {
      double[] gain = gains.get();
      double[] residual = residuals.get();
      if (t <= 64 || t % (Integer.highestOneBit(t) / SNAPSHOTS_PER_OCTAVE) == 0) {
        snapshots.add(Snapshot.of(filter.lambda(t), eigenvalues, gain, residual));
      }
    }
    return snapshots;
  }

  private static List<Snapshot> sample(DirectFilter filter) {
    return IntStream.rangeClosed(0, 26 * SNAPSHOTS_PER_OCTAVE)
        .mapToObj(
            k -> {
              double lambda = Math.pow(2, -(double) k / SNAPSHOTS_PER_OCTAVE);
              // A cut-off has its extremes on either side of σ = λ.
              double[] eigenvalues =
                  DoubleStream.concat(
                          Arrays.stream(grid()), DoubleStream.of(lambda, Math.nextDown(lambda)))
                      .toArray();
              return Snapshot.of(
                  lambda,
                  eigenvalues,
                  Arrays.stream(eigenvalues).map(sigma -> filter.gain(sigma, lambda)).toArray(),
                  Arrays.stream(eigenvalues)
                      .map(sigma -> filter.residual(sigma, lambda))
                      .toArray());
            })
        .toList();
  }

  /** E, which bounds the variance. */
  public double gainBound() {
    return snapshots.stream()
        .mapToDouble(snapshot -> snapshot.lambda() * snapshot.largestGain())
        .max()
        .orElseThrow();
  }

  /** F_p, which bounds the bias; infinite beyond the qualification. */
  public double residualBound(double order) {
    return order > qualification + RESOLUTION
        ? Double.POSITIVE_INFINITY
        : Math.exp(
            snapshots.stream()
                .mapToDouble(snapshot -> snapshot.logBound(order))
                .max()
                .orElseThrow());
  }

  /** The measured qualification, to about two decimals for values up to 10; it may be infinite. */
  public double qualification() {
    return qualification;
  }

  /**
   * Beyond the qualification, F_p grows as a power of 1/λ whose exponent is linear in p. Two such
   * exponents extrapolate to the p at which it is zero.
   */
  private double measureQualification() {
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
      double growth = growth(order, snapshots.size());
      // A bounded F_p that is still settling slows from one octave to the next; a power does not.
      if (growth > GROWING
          && Math.abs(growth / growth(order, snapshots.size() - SNAPSHOTS_PER_OCTAVE) - 1) < 0.15) {
        return Math.max(0, order - growth / (growth(order + 1, snapshots.size()) - growth));
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** Between the two octaves before a snapshot, each averaged to smooth the oscillations. */
  private double growth(double order, int end) {
    double rise = 0;
    double run = 0;
    for (int k = end - SNAPSHOTS_PER_OCTAVE; k < end; k++) {
      Snapshot earlier = snapshots.get(k - SNAPSHOTS_PER_OCTAVE);
      rise += snapshots.get(k).logBound(order) - earlier.logBound(order);
      run += Math.log(earlier.lambda() / snapshots.get(k).lambda());
    }
    return rise / run;
  }
}
