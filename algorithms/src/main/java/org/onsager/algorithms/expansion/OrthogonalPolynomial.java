package org.onsager.algorithms.expansion;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.onsager.core.InvalidInputException;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.row.Recurrence;

/**
 * The polynomials up to a degree d. The basis is x and p₂, …, p_d, which are orthogonal with mean
 * square 1 on the training rows, by Forsythe's recurrence from p₀ = 1 and p₋₁ = 0:
 *
 * <pre>pₖ₊₁ = ((x − centreₖ)·pₖ − scaleₖ₋₁·pₖ₋₁)/scaleₖ</pre>
 *
 * These are the columns of R's {@code poly} times √n.
 */
public final class OrthogonalPolynomial implements Expansion {
  private static final String NAME = "poly";
  private static final String CENTERS = "centers";
  private static final String SCALES = "scales";
  private static final Parameter<Integer> DEGREE =
      Parameter.integer("degree", "the highest power", Range.closed(1, 30)).withDefault(2);

  private final int degree;

  /** Takes the highest power, from 1 to 30. */
  public OrthogonalPolynomial(int degree) {
    this.degree = DEGREE.check(degree);
  }

  @Override
  public Map<String, List<Double>> learn(double[] values, double[] counts) {
    Learned.requireDistinct(values, degree, DEGREE);
    double rows = Vectors.sum(counts);
    double[] centres = new double[degree];
    double[] scales = new double[degree];
    // Each polynomial is held times the root of the value's share, as a unit vector.
    double[] previous = new double[values.length];
    double[] current = Vectors.of(values.length, i -> Math.sqrt(counts[i] / rows));
    for (int k = 0; k < degree; k++) {
      for (int i = 0; i < values.length; i++) {
        centres[k] += values[i] * current[i] * current[i];
      }
      double[] next = new double[values.length];
      for (int i = 0; i < values.length; i++) {
        next[i] =
            (values[i] - centres[k]) * current[i] - (k == 0 ? 0 : scales[k - 1]) * previous[i];
      }
      // Squares of the entries themselves could overflow or vanish.
      double largest = Vectors.largest(next);
      scales[k] = largest * Vectors.norm(Vectors.scaled(1 / largest, next));
      previous = current;
      current = Vectors.scaled(1 / scales[k], next);
    }
    return Map.of(CENTERS, Learned.list(centres), SCALES, Learned.list(scales));
  }

  @Override
  public Basis basis(Map<String, List<Double>> learned) {
    double[] centres = Learned.numbers(learned, CENTERS, degree);
    double[] scales = Learned.numbers(learned, SCALES, degree);
    if (!Arrays.stream(scales).allMatch(Range.POSITIVE::contains)) {
      throw new InvalidInputException("The scales must be positive.");
    }
    Recurrence recurrence = new Recurrence(centres, scales);
    return new Basis.Columns(degree - 1, true, x -> recurrence.at(x, new double[degree - 1]));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DEGREE, degree);
  }

  /** Registers {@code poly}. */
  public static final class Factory extends SimpleProvider<Expansion> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Expansion.KIND,
          NAME,
          "Orthogonal polynomials, up to a degree",
          (parameters, context) -> new OrthogonalPolynomial(parameters.get(DEGREE)),
          DEGREE);
    }
  }
}
