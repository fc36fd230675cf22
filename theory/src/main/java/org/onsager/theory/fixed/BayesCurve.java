package org.onsager.theory.fixed;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.numerics.Root;
import org.onsager.theory.block.FreeEntropy;
import org.onsager.theory.fixed.BayesIteration.Step;

/**
 * The α at which each precision Q₁ is a fixed point of the Bayes-optimal state evolution. Message
 * passing climbs this curve, and jumps where it turns back. A threshold that does not exist is NaN.
 */
public final class BayesCurve {
  private static final double MIN_ALPHA = 1e-12;
  private static final double MAX_ALPHA = 1e4;

  /** Below this relative mse the curve has too few digits to show a turn. */
  private static final double LAST = 1e-10;

  /** A smaller relative fall of α is no turn. */
  private static final double TURN = 1e-5;

  private static final double TOLERANCE = 1e-7;
  private static final int SECTIONS = 12;

  private final FreeEntropy potential;
  private final BayesBranches signal;
  private final List<Step> grid;
  private final List<Double> alphas = new ArrayList<>();

  /** The α from which noiseless labels are as many as the continuous unknowns. */
  private final double counted;

  /** Whether the curve was followed to its end. */
  private final boolean whole;

  /** The grid's index of the last turn that message passing meets; −1 if there is none. */
  private final int turn;

  private final double atTurn;

  public BayesCurve(FreeEntropy potential) {
    this.potential = potential;
    this.signal = new BayesBranches(potential, 1e-3);
    this.grid = signal.grid();
    double noiseless = FreeEntropy.noiselessShare(signal.blocks());
    this.counted = noiseless > 0 ? potential.continuousShare() / noiseless : Double.NaN;
    this.whole = follow();
    int highest = 0;
    int last = -1;
    for (int k = 1; k < alphas.size(); k++) {
      highest = alphas.get(k) > alphas.get(highest) ? k : highest;
      last = alphas.get(k) < alphas.get(highest) * (1 - TURN) ? highest : last;
    }
    this.turn = last;
    this.atTurn = last < 0 ? Double.NaN : peak(last);
  }

  private boolean follow() {
    double guess = 1e-3;
    for (Step step : grid) {
      if (step.signal().mse() < LAST * potential.prior().secondMoment()) {
        break;
      }
      double alpha = alphaAt(step, guess);
      if (Double.isNaN(alpha)) {
        return false;
      }
      guess =
          alphas.isEmpty()
              ? alpha
              : Math.min(MAX_ALPHA, alpha * alpha / alphas.get(alphas.size() - 1));
      alphas.add(alpha);
    }
    return true;
  }

  /** NaN if that lies beyond the search, or beyond what the teacher or the ensemble takes. */
  private double alphaAt(Step step, double guess) {
    DoubleUnaryOperator drift =
        position -> new BayesBranches(potential, Math.exp(position)).drift(step);
    try {
      double from = Math.log(guess);
      double atFrom = drift.applyAsDouble(from);
      // On independent entries Q₁ is about proportional to α, so the drift is itself the move.
      double move = -Math.copySign(Math.min(3, Math.abs(atFrom)), atFrom);
      while (Math.abs(atFrom) > TOLERANCE && from > Math.log(MIN_ALPHA)) {
        if (from >= Math.log(MAX_ALPHA) && atFrom < 0) {
          return Double.NaN;
        }
        double atNext = drift.applyAsDouble(from + move);
        if (atNext > 0 != atFrom > 0) {
          return Math.exp(Root.between(drift, from, atFrom, from + move, atNext, TOLERANCE));
        }
        from += move;
        atFrom = atNext;
        move = Math.copySign(Math.min(3, 2 * Math.abs(move)), move);
      }
      return Math.exp(from);
    } catch (InvalidInputException refused) {
      return Double.NaN;
    }
  }

  private double peak(int index) {
    double near = alphas.get(index);
    DoubleUnaryOperator alpha = position -> alphaAt(signal.at(position), near);
    return index == 0
        ? near
        : alpha.applyAsDouble(
            GoldenSection.minimize(
                position -> -alpha.applyAsDouble(position),
                BayesBranches.logPrecision(grid.get(index - 1)),
                BayesBranches.logPrecision(grid.get(index + 1)),
                SECTIONS));
  }

  /** Where the curve starts, if that is not at α = 0. */
  public double weak() {
    return alphas.size() > 1 && alphas.get(0) > 0.9 * alphas.get(1) ? alphas.get(0) : Double.NaN;
  }

  /** From here message passing is exact, or else has made its last jump. */
  public double algorithmic() {
    if (Double.isNaN(counted)) {
      return atTurn;
    }
    return !whole ? Double.NaN : atTurn > counted ? atTurn : counted;
  }

  /** The same for the fixed point of largest free entropy. */
  public double information() {
    if (!Double.isNaN(counted) || turn < 0) {
      return counted;
    }
    double high = Math.log(atTurn);
    double atHigh = Double.POSITIVE_INFINITY;
    for (double move = 0.05; high > Math.log(MIN_ALPHA); move *= 2) {
      double atLow = lead(high - move);
      if (atLow <= 0) {
        return Math.exp(Root.between(this::lead, high, atHigh, high - move, atLow, TOLERANCE / 10));
      }
      high -= move;
      atHigh = atLow;
    }
    return 0;
  }

  /** At a log α, the free entropy of the best fixed point beyond the turn, less that before it. */
  private double lead(double position) {
    double alpha = Math.exp(position);
    BayesBranches branches = new BayesBranches(potential, alpha);
    return best(branches, alpha, turn, grid.size() - 1) - best(branches, alpha, 0, turn);
  }

  /** Only the ends, and the points between which the curve rises through α, need be tried. */
  private double best(BayesBranches branches, double alpha, int from, int to) {
    List<Step> part =
        IntStream.rangeClosed(from, to)
            .filter(k -> k == from || k == to || rises(k, alpha) || rises(k - 1, alpha))
            .mapToObj(grid::get)
            .toList();
    return branches
        .best(part, from == 0 && to == turn)
        .map(BayesBranches.Branch::freeEntropy)
        .orElse(Double.NEGATIVE_INFINITY);
  }

  private boolean rises(int index, double alpha) {
    return index < alphas.size()
        && alphas.get(index) <= alpha
        && (index == alphas.size() - 1 || alpha < alphas.get(index + 1));
  }
}
