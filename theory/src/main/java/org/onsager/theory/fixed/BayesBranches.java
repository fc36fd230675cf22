package org.onsager.theory.fixed;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.numerics.Root;
import org.onsager.theory.block.BayesBlocks;
import org.onsager.theory.block.FreeEntropy;
import org.onsager.theory.fixed.BayesIteration.Step;

/**
 * All stable fixed points of the Bayes-optimal state evolution at one α. They are the precisions Q₁
 * below which an iteration raises Q₁, and above which it lowers it.
 */
public final class BayesBranches {
  /** Q₁·ρ where next to nothing is known. */
  private static final double FIRST = 1e-6;

  private static final double TOLERANCE = 1e-9;

  /** A fixed point and its free entropy. */
  public record Branch(Step step, double freeEntropy) {}

  private final BayesBlocks blocks;
  private final FreeEntropy potential;
  private final BayesIteration iteration;

  public BayesBranches(FreeEntropy potential, double alpha) {
    this.potential = potential;
    this.blocks =
        new BayesBlocks(potential.ensemble(), potential.teacher(), potential.prior(), alpha);
    this.iteration = new BayesIteration(blocks, potential.prior().secondMoment());
  }

  public BayesBlocks blocks() {
    return blocks;
  }

  public BayesIteration iteration() {
    return iteration;
  }

  /** The signal's side at this log Q₁, which is the same at every α. */
  Step at(double logPrecision) {
    return iteration.at(new BayesBlocks.Belief(Math.exp(logPrecision), 0));
  }

  static double logPrecision(Step step) {
    return Math.log(step.belief().precision());
  }

  /** Precisions from ignorance to exact recovery, closest where about half the signal is known. */
  public List<Step> grid() {
    Step last = at(Math.log(FIRST / potential.prior().secondMoment()));
    double unknown = last.signal().mse();
    List<Step> grid = new ArrayList<>(List.of(last));
    while (!last.exact()) {
      double mse = last.signal().mse();
      double odds = Math.log(Math.max(FIRST, unknown / mse - 1));
      double stride = Math.min(3, 0.3 + odds * odds / 80);
      Step next = at(logPrecision(last) + stride);
      // A prior of atoms has an mse that falls exponentially.
      for (double shorter = stride / 2;
          next.signal().mse() < mse * Math.exp(-1.5 * stride);
          shorter /= 2) {
        next = at(logPrecision(last) + shorter);
      }
      grid.add(next);
      last = next;
    }
    return grid;
  }

  /** The logarithm of the factor by which an iteration changes Q₁, once V is in step with it. */
  double drift(Step step) {
    Cancellation.check();
    BayesBlocks.Belief belief = inStep(step).belief();
    return Math.log(
        blocks.next(reply(step), blocks.labelPrecision(belief)).precision() / belief.precision());
  }

  private static double reply(Step step) {
    return step.signal().replyPrecision(1 / step.belief().precision());
  }

  private Step inStep(Step step) {
    return new Step(
        blocks.giving(step.belief().precision(), reply(step)), step.signal(), step.exact());
  }

  public Branch branch(Step step) {
    return new Branch(
        step,
        step.exact()
            ? potential.atRecovery(blocks, step.belief().precision())
            : potential.at(blocks, step.belief(), step.signal()));
  }

  /**
   * The stable fixed point of largest free entropy within a part of the grid.
   *
   * @param fromIgnorance whether the part starts where the grid does, so that its first point
   *     counts if the iteration cannot leave it
   */
  public Optional<Branch> best(List<Step> part, boolean fromIgnorance) {
    List<Branch> found = new ArrayList<>();
    double above = Double.NaN;
    for (int k = part.size() - 1; k >= 0; k--) {
      Step step = part.get(k);
      double drift = drift(step);
      if (drift > 0 && step.exact()) {
        found.add(branch(step));
        if (found.get(0).freeEntropy() == Double.POSITIVE_INFINITY) {
          break;
        }
      } else if (drift > 0 && above <= 0) {
        double root =
            Root.between(
                position -> drift(at(position)),
                logPrecision(step),
                drift,
                logPrecision(part.get(k + 1)),
                above,
                TOLERANCE);
        found.add(branch(inStep(at(root))));
      } else if (drift <= 0 && k == 0 && fromIgnorance) {
        found.add(branch(inStep(step)));
      }
      above = drift;
    }
    return found.stream().max(Comparator.comparingDouble(Branch::freeEntropy));
  }
}
