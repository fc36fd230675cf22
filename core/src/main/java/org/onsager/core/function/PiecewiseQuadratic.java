package org.onsager.core.function;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/**
 * A convex function made of quadratic pieces that meet at knots. The absolute value is {@code
 * of(Piece.linear(-1, 0)).then(0, Piece.linear(1, 0))}.
 *
 * <p>Piece i lies between knots i − 1 and i. The proximal map rests on a knot k while its point is
 * between the breakpoints k + step·f′(k−) and k + step·f′(k+).
 */
public final class PiecewiseQuadratic {
  private static final double MISMATCH = 1e-12;

  private final double[] knots;
  private final Piece[] pieces;
  private final double[] slopesBefore;
  private final double[] slopesAfter;

  private PiecewiseQuadratic(double[] knots, Piece[] pieces) {
    this.knots = knots;
    this.pieces = pieces;
    this.slopesBefore = new double[knots.length];
    this.slopesAfter = new double[knots.length];
    for (int k = 0; k < knots.length; k++) {
      double before =
          pieces[k].isForbidden() ? Double.NEGATIVE_INFINITY : pieces[k].derivative(knots[k]);
      double after =
          pieces[k + 1].isForbidden()
              ? Double.POSITIVE_INFINITY
              : pieces[k + 1].derivative(knots[k]);
      slopesBefore[k] = before;
      // Each slope is rounded relative to its terms, which may cancel.
      double terms =
          Math.abs(pieces[k].slope())
              + Math.abs(pieces[k + 1].slope())
              + (pieces[k].curvature() + pieces[k + 1].curvature()) * Math.abs(knots[k]);
      slopesAfter[k] = Math.abs(after - before) <= MISMATCH * terms ? before : after;
      if (slopesAfter[k] < before) {
        throw InvalidInputException.of(
            "The function is not convex: its slope falls at the knot %s.", Numbers.exact(knots[k]));
      }
    }
  }

  /** The function that starts, at −∞, with this piece. */
  public static PiecewiseQuadratic of(Piece first) {
    return new PiecewiseQuadratic(new double[0], new Piece[] {first});
  }

  /** This function up to the knot, and the given piece after it. */
  public PiecewiseQuadratic then(double knot, Piece next) {
    int count = knots.length;
    Piece last = pieces[count];
    if (!Double.isFinite(knot) || (count > 0 && knot <= knots[count - 1])) {
      throw InvalidInputException.of("Knots must be finite and ascend; %s does not.", knot);
    }
    if (last.isForbidden() && (count > 0 || next.isForbidden())) {
      throw new InvalidInputException(
          "Only the first and last pieces may be forbidden, with another between.");
    }
    if (!last.isForbidden()
        && !next.isForbidden()
        && Math.abs(last.value(knot) - next.value(knot))
            > MISMATCH * (size(last, knot) + size(next, knot))) {
      throw InvalidInputException.of("The pieces do not meet at the knot %s.", Numbers.exact(knot));
    }
    double[] longerKnots = Arrays.copyOf(knots, count + 1);
    Piece[] longerPieces = Arrays.copyOf(pieces, count + 2);
    longerKnots[count] = knot;
    longerPieces[count + 1] = next;
    return new PiecewiseQuadratic(longerKnots, longerPieces);
  }

  private static double size(Piece piece, double x) {
    return piece.curvature() * x * x + Math.abs(piece.slope() * x) + Math.abs(piece.constant());
  }

  /** The piece that lies between knots {@code index} − 1 and {@code index}, counted from 0. */
  public Piece piece(int index) {
    return pieces[index];
  }

  /** The index of the piece that holds x; at a knot, the one before it unless that is forbidden. */
  public int pieceIndex(double x) {
    int index = 0;
    while (index < knots.length
        && (x > knots[index] || (x == knots[index] && pieces[index].isForbidden()))) {
      index++;
    }
    return index;
  }

  /** Where a piece starts: a knot, or −∞. */
  public double start(int index) {
    return index == 0 ? Double.NEGATIVE_INFINITY : knots[index - 1];
  }

  /** Where a piece ends: a knot, or +∞. */
  public double end(int index) {
    return index == knots.length ? Double.POSITIVE_INFINITY : knots[index];
  }

  /** The function at x, which is +∞ on a forbidden piece. */
  public double value(double x) {
    return pieces[pieceIndex(x)].value(x);
  }

  /** f′(x−), for an x where f is finite. */
  public double slopeBefore(double x) {
    int index = pieceIndex(x);
    return x == start(index) && index > 0 ? slopesBefore[index - 1] : pieces[index].derivative(x);
  }

  /** f′(x+), for an x where f is finite. */
  public double slopeAfter(double x) {
    int index = pieceIndex(x);
    return x == end(index) && index < knots.length
        ? slopesAfter[index]
        : pieces[index].derivative(x);
  }

  /**
   * The proximal map of f(x − shift). The point is never shifted and shifted back, which would cost
   * it digits beside a far outlier.
   */
  double prox(double point, double step, double shift) {
    int index = 0;
    for (;
        index < knots.length && point - shift >= breakpoint(index, slopesBefore, step);
        index++) {
      if (point - shift <= breakpoint(index, slopesAfter, step)) {
        return knots[index] + shift;
      }
    }
    Piece piece = pieces[index];
    return (point - step * piece.derivative(-shift)) / (1 + step * piece.curvature());
  }

  double proxSlope(double point, double step) {
    int index = 0;
    for (; index < knots.length && point >= breakpoint(index, slopesBefore, step); index++) {
      if (point < breakpoint(index, slopesAfter, step)) {
        return 0;
      }
    }
    return 1 / (1 + step * pieces[index].curvature());
  }

  double slopeAtProx(double point, double step) {
    int index = 0;
    for (; index < knots.length && point >= breakpoint(index, slopesBefore, step); index++) {
      if (point < breakpoint(index, slopesAfter, step)) {
        return (point - knots[index]) / step;
      }
    }
    return pieces[index].derivative(point) / (1 + step * pieces[index].curvature());
  }

  private double breakpoint(int knot, double[] slopes, double step) {
    // An infinite slope is a wall, which step 0 does not remove.
    return Double.isInfinite(slopes[knot]) ? slopes[knot] : knots[knot] + step * slopes[knot];
  }

  double[] breakpoints(double step) {
    return IntStream.range(0, knots.length)
        .boxed()
        .flatMapToDouble(
            k ->
                DoubleStream.of(
                    breakpoint(k, slopesBefore, step), breakpoint(k, slopesAfter, step)))
        .filter(Double::isFinite)
        .distinct()
        .toArray();
  }

  double kinkAtZero(int direction) {
    boolean kinked = Double.isFinite(value(0)) && slopeBefore(0) < slopeAfter(0);
    return kinked ? Math.max(0, direction > 0 ? slopeAfter(0) : -slopeBefore(0)) : 0;
  }

  Growth growth(int direction) {
    Piece outer = pieces[direction > 0 ? knots.length : 0];
    if (outer.isForbidden()) {
      return Growth.CONSTRAINT;
    }
    return outer.curvature() > 0 || direction * outer.slope() > 0 ? Growth.UNBOUNDED : Growth.NONE;
  }

  /** The minimiser nearest to x, of a finite function; ±∞ if it falls for ever. */
  double minimizerNear(double x) {
    double slope = subgradient(x);
    if (slope == 0) {
      return x;
    }
    int direction = slope < 0 ? 1 : -1;
    for (int index = pieceIndex(x); ; index += direction) {
      Piece piece = pieces[index];
      double edge = direction > 0 ? end(index) : start(index);
      double vertex = -piece.slope() / piece.curvature();
      if (piece.curvature() > 0 && direction * vertex < direction * edge) {
        return vertex + 0.0;
      }
      if (Double.isInfinite(edge) || direction * subgradient(edge) >= 0) {
        return edge;
      }
    }
  }

  /** The slope at x that is nearest to zero. */
  double subgradient(double x) {
    return Math.max(slopeBefore(x), Math.min(0, slopeAfter(x)));
  }

  boolean isDifferentiable() {
    return Arrays.equals(slopesBefore, slopesAfter);
  }

  /** Whether no piece is forbidden. */
  public boolean isFinite() {
    return !pieces[0].isForbidden() && !pieces[knots.length].isForbidden();
  }

  Curvature curvature() {
    var curvatures =
        Arrays.stream(pieces)
            .filter(piece -> !piece.isForbidden())
            .mapToDouble(Piece::curvature)
            .summaryStatistics();
    return new Curvature(
        curvatures.getMin(), isDifferentiable() ? curvatures.getMax() : Double.POSITIVE_INFINITY);
  }

  /**
   * The supremum is reached where the dual is a slope of f: on a knot, or inside a curved piece.
   */
  double conjugate(double dual) {
    int index = 0;
    for (; index < knots.length && dual >= slopesBefore[index]; index++) {
      if (dual <= slopesAfter[index]) {
        return dual * knots[index] - value(knots[index]);
      }
    }
    Piece piece = pieces[index];
    double excess = dual - piece.slope();
    return excess == 0
        ? -piece.constant()
        : excess * excess / (2 * piece.curvature()) - piece.constant();
  }
}
