package org.onsager.algorithms.expansion;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;

/**
 * The natural cubic splines with knots t₀ &lt; … &lt; tₘ at the quantiles 0, 1/m, …, 1, which are
 * linear beyond t₀ and tₘ. With the constant, they span what R's {@code ns(x, df = m)} does.
 *
 * <p>The basis is x and a bump for each inner knot. Mirror the knots at both ends, and let Bₖ be
 * the cubic B-spline on tₖ₋₂, …, tₖ₊₂. Bump k is Bₖ − B₋ₖ − B₂ₘ₋ₖ, which is odd about each end, so
 * its value and its second derivative vanish there.
 */
public final class NaturalSpline implements Expansion {
  private static final String NAME = "spline";
  private static final String KNOTS = "knots";
  private static final Parameter<Integer> DF =
      Parameter.integer("df", "the columns, the input included", Range.closed(1, 1000))
          .withDefault(4);

  /** How many knots are mirrored at each end. */
  private static final int MIRRORED = 2;

  private final int df;

  /** Takes the degrees of freedom m, from 1 to 1000. */
  public NaturalSpline(int df) {
    this.df = DF.check(df);
  }

  /** Where ties would make two knots equal, the quantiles are those of the distinct values. */
  @Override
  public Map<String, List<Double>> learn(double[] values, double[] counts) {
    Learned.requireDistinct(values, df, DF);
    double[] knots = quantiles(values, counts);
    return Map.of(
        KNOTS,
        Learned.list(ascends(knots) ? knots : quantiles(values, Vectors.filled(values.length, 1))));
  }

  /** Hyndman and Fan's type 7, which interpolates between neighbouring rows. */
  private double[] quantiles(double[] values, double[] counts) {
    double[] ends = counts.clone();
    Arrays.parallelPrefix(ends, Double::sum);
    DoubleUnaryOperator ofRow =
        row -> {
          int found = Arrays.binarySearch(ends, row + 1);
          return values[Math.min(found < 0 ? -found - 1 : found, values.length - 1)];
        };
    return Vectors.of(
        df + 1,
        k -> {
          double place = (ends[ends.length - 1] - 1) * k / df;
          double row = Math.floor(place);
          double below = ofRow.applyAsDouble(row);
          return below + (place - row) * (ofRow.applyAsDouble(row + 1) - below);
        });
  }

  private static boolean ascends(double[] knots) {
    return IntStream.range(1, knots.length).allMatch(k -> knots[k - 1] < knots[k]);
  }

  @Override
  public Basis basis(Map<String, List<Double>> learned) {
    double[] knots = Learned.numbers(learned, KNOTS, df + 1);
    if (!ascends(knots)) {
      throw new InvalidInputException("The knots must ascend.");
    }
    if (df == 1) {
      return new Basis.Columns(0, true, x -> new double[0]);
    }
    double[] mirrored =
        Vectors.of(
            df + 1 + 2 * MIRRORED,
            at -> {
              int k = at - MIRRORED;
              int end = Math.max(0, Math.min(df, k));
              return knots[end] + (knots[end] - knots[2 * end - k]);
            });
    return new Basis.Columns(df - 1, true, x -> bumps(mirrored, x));
  }

  private double[] bumps(double[] t, double x) {
    double[] bumps = new double[df - 1];
    int first = MIRRORED;
    int last = MIRRORED + df;
    if (x <= t[first]) {
      bumps[0] = 3 * (x - t[first]) / (t[first + 2] - t[first - 1]);
    } else if (x >= t[last]) {
      bumps[df - 2] = 3 * (t[last] - x) / (t[last + 1] - t[last - 2]);
    } else {
      int found = Arrays.binarySearch(t, first, last, x);
      int left = found < 0 ? -found - 2 : found;
      double[] splines = bSplines(t, left, x);
      for (int j = 0; j < splines.length; j++) {
        int k = left - MIRRORED - 1 + j;
        if (k != 0 && k != df) {
          int image = k < 0 ? -k : k > df ? 2 * df - k : k;
          bumps[image - 1] += image == k ? splines[j] : -splines[j];
        }
      }
    }
    return bumps;
  }

  /** The four cubic B-splines that are not zero from t[left] to the next knot, by de Boor. */
  private static double[] bSplines(double[] t, int left, double x) {
    double[] splines = {1, 0, 0, 0};
    for (int degree = 1; degree <= 3; degree++) {
      double carried = 0;
      for (int j = 0; j < degree; j++) {
        double low = t[left + 1 + j - degree];
        double high = t[left + 1 + j];
        double spline = splines[j];
        splines[j] = carried + spline * ((high - x) / (high - low));
        carried = spline * ((x - low) / (high - low));
      }
      splines[degree] = carried;
    }
    return splines;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DF, df);
  }

  /** Registers {@code spline}. */
  public static final class Factory extends Provider<Expansion> {
    /** Called by the service loader. */
    public Factory() {
      super(Expansion.KIND, NAME, "A natural cubic spline, with knots at quantiles", DF);
    }

    @Override
    public Expansion create(Parameters parameters, Context context) {
      return new NaturalSpline(parameters.get(DF));
    }
  }
}
