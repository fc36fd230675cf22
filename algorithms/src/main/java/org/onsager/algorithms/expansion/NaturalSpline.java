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
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.row.SplineBumps;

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
    SplineBumps bumps = new SplineBumps(knots);
    return new Basis.Columns(
        df - 1, true, x -> bumps.at(x, new double[SplineBumps.SCRATCH], new double[df - 1]));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DF, df);
  }

  /** Registers {@code spline}. */
  public static final class Factory extends SimpleProvider<Expansion> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Expansion.KIND,
          NAME,
          "A natural cubic spline, with knots at quantiles",
          (parameters, context) -> new NaturalSpline(parameters.get(DF)),
          DF);
    }
  }
}
