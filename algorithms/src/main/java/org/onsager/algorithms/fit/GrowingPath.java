package org.onsager.algorithms.fit;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.function.Regularizer;

/** Fits on a falling grid of λ, among which {@link Selection} chooses. */
abstract class GrowingPath {
  private static final int VALUES = 100;

  /** The default grid: evenly spaced in the logarithm, over three decades, or two for wide data. */
  static List<Double> grid(double top, boolean wide) {
    return IntStream.range(0, VALUES)
        .mapToObj(k -> top * Math.pow(wide ? 1e-2 : 1e-3, k / (VALUES - 1.0)))
        .toList();
  }

  abstract List<Fit> fits();

  abstract Regularizer regularizer();

  /** How many parts have been held out, if any have. */
  abstract OptionalInt foldsUsed();

  /** Adds fits at these smaller values. */
  abstract void solve(List<Double> lambdas);

  /** See {@link PathStart#balance}. */
  abstract double balance();

  /** Goes on for a decade at the same spacing. */
  final void extend() {
    List<Fit> fits = fits();
    double ratio = fits.get(1).lambda() / fits.get(0).lambda();
    solve(
        Stream.iterate(fits.get(fits.size() - 1).lambda() * ratio, lambda -> lambda * ratio)
            .limit(Math.round(Math.log(0.1) / Math.log(ratio)))
            .toList());
  }

  /** Whether the last λ's ridge term alone still shrinks the coefficients by a tenth or more. */
  final boolean endsShrunken() {
    List<Fit> fits = fits();
    double balance = balance();
    return balance > 0 && fits.get(fits.size() - 1).lambda() > 0.1 * balance;
  }
}
