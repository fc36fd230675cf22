package org.onsager.core.kernel;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.expression.KernelFormula;

/**
 * The short route to a kernel of the Euclidean distance d: give its profile in (d/width)². A width
 * that is left out becomes the median distance between rows.
 */
public abstract class RadialKernel implements Kernel {
  /** The parameter for a provider to declare. */
  public static final Parameter<Double> WIDTH =
      Parameter.number(
          "width", "the length scale; by default the median distance between rows", Range.POSITIVE);

  private final Optional<Double> width;

  /** Takes a positive width, or none if it is to come from the data. */
  protected RadialKernel(Optional<Double> width) {
    this.width = width.map(WIDTH::check);
  }

  /** Replaces each (d/width)² by the kernel's value. */
  protected abstract void profile(double[] squares, LinearAlgebra algebra);

  /** The same profile as data, from which the {@link #formula} follows. */
  protected Optional<Expression> profileFormula() {
    return Optional.empty();
  }

  /** The same kernel with its width fixed. */
  protected abstract Kernel withWidth(double width);

  /** The specification with the width added, if there is one. */
  protected final Spec withWidthIn(Spec spec) {
    return width.map(value -> spec.with(WIDTH, value)).orElse(spec);
  }

  @Override
  public final double value(double[] a, double[] b) {
    return values(new double[] {Points.squaredDistance(a, b)}, LinearAlgebra.portable())[0];
  }

  @Override
  public final UnaryOperator<double[]> against(double[][] points, LinearAlgebra algebra) {
    Points stored = new Points(points, algebra);
    LinearAlgebra serial = algebra.serial();
    return other -> values(stored.squaredDistances(other), serial);
  }

  @Override
  public final Optional<KernelFormula> formula(int columns) {
    return profileFormula()
        .map(
            profile ->
                new KernelFormula(true, profile.after(Expression.parse("x * " + perSquare()))));
  }

  private double perSquare() {
    double scale =
        width.orElseThrow(
            () ->
                InvalidInputException.of(
                    "The kernel '%s' needs a width, or data to take one from.", spec()));
    return Math.min(1 / (scale * scale), 1e300);
  }

  private double[] values(double[] squares, LinearAlgebra algebra) {
    double perSquare = perSquare();
    for (int i = 0; i < squares.length; i++) {
      squares[i] *= perSquare;
    }
    profile(squares, algebra);
    return squares;
  }

  /** The width keeps three digits, so that the printed specification gives the same model. */
  @Override
  public final Kernel adaptedTo(double[][] sample) {
    if (width.isPresent()) {
      return this;
    }
    double[] squares =
        IntStream.range(0, sample.length)
            .boxed()
            .flatMapToDouble(
                i ->
                    IntStream.range(0, i)
                        .mapToDouble(k -> Points.squaredDistance(sample[i], sample[k])))
            .filter(square -> square > 0)
            .sorted()
            .toArray();
    return withWidth(
        squares.length == 0
            ? 1
            : Double.parseDouble(Numbers.rounded(Math.sqrt(squares[squares.length / 2]), 3)));
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
