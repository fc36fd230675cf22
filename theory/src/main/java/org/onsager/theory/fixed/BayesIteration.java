package org.onsager.theory.fixed;

import java.util.Optional;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Vectors;
import org.onsager.theory.block.BayesBlocks;

/**
 * The Bayes-optimal state evolution. It is monotone and may have several fixed points, so it is
 * followed to the first, with only short leaps.
 */
public final class BayesIteration {
  /** A smaller relative mse is exact recovery. */
  private static final double EXACT = 1e-15;

  private static final double TOLERANCE = 1e-9;
  private static final int MAX_ROUNDS = 3000;

  /** In the logarithms of the precision and the variance. */
  private static final double LONGEST_LEAP = 0.1;

  private static final int ROUNDS_BETWEEN_LEAPS = 3;

  private final BayesBlocks blocks;
  private final double rho;

  /** A belief, with the signal's posterior mean under it as a fresh row sees it. */
  public record Step(BayesBlocks.Belief belief, BayesBlocks.Denoised signal, boolean exact) {}

  public BayesIteration(BayesBlocks blocks, double rho) {
    this.blocks = blocks;
    this.rho = rho;
  }

  public Step at(BayesBlocks.Belief belief) {
    BayesBlocks.Denoised signal = blocks.signal(belief, 1);
    return new Step(belief, signal, signal.mse() < EXACT * rho);
  }

  /** One iteration; exact recovery stays. */
  public Step after(Step step) {
    Cancellation.check();
    BayesBlocks.Belief belief = step.belief();
    return step.exact()
        ? step
        : at(
            blocks.next(
                step.signal().replyPrecision(1 / belief.precision()),
                blocks.labelPrecision(belief)));
  }

  /** The fixed point that the iteration reaches from a start. */
  public Optional<Step> from(BayesBlocks.Belief start) {
    Step step = at(start);
    double[] lastMove = new double[2];
    for (int round = 0, plain = 0; round < MAX_ROUNDS; round++) {
      // The two sides answer each other a step late, so only a pair of steps contracts smoothly.
      Step next = after(after(step));
      double[] move = {
        Math.log(next.belief().precision() / step.belief().precision()),
        Math.log(next.belief().variance() / step.belief().variance())
      };
      double length = Vectors.norm(move);
      double ratio =
          Vectors.sum(Vectors.product(move, lastMove)) / Math.pow(Vectors.norm(lastMove), 2);
      boolean uninformed = next.belief().precision() * rho < 1e-6 && move[0] <= 0;
      if (next.exact()
          || uninformed
          || length < TOLERANCE * (plain > 0 ? Math.max(0.01, 1 - ratio) : 0.01)) {
        return Optional.of(next);
      }
      if (!Double.isFinite(length)) {
        break;
      }
      if (++plain >= ROUNDS_BETWEEN_LEAPS && ratio > 0.2) {
        // Aitken's sum of the moves to come, if they are shrinking.
        double factor =
            Math.min(LONGEST_LEAP / length, ratio < 1 ? ratio / (1 - ratio) : Double.MAX_VALUE);
        next =
            at(
                blocks.bounded(
                    next.belief().precision() * Math.exp(factor * move[0]),
                    next.belief().variance() * Math.exp(factor * move[1])));
        plain = 0;
      }
      lastMove = move;
      step = next;
    }
    return Optional.empty();
  }
}
