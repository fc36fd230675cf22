package org.onsager.theory;

import java.util.Optional;
import org.onsager.core.NoAnswerException;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.State;
import org.onsager.theory.fixed.Existence;
import org.onsager.theory.fixed.FixedPoint;

/** The exact error of the minimiser as the sizes grow. Immutable and thread-safe. */
public final class ReplicaEquations {
  /**
   * The λ that stands for 0⁺, the limit of a vanishing penalty: the least-norm interpolator, basis
   * pursuit, the maximum margin.
   */
  public static final double VANISHING = Double.MIN_VALUE;

  /**
   * With a smaller share of non-zeros than this, the estimate is zero at any size that can exist.
   */
  private static final double MIN_SUPPORT = 1e-12;

  private static final double THIN_SUPPORT = 3e-3;

  /** How the note starts where there may be an optimum, but none was found. */
  static final String UNSOLVED = "The replica equations did not converge.";

  private final Setting setting;

  /** The equations of one teacher and student, to be solved at any α and λ. */
  public ReplicaEquations(Setting setting) {
    this.setting = setting;
  }

  /** The teacher and student that the equations describe. */
  public Setting setting() {
    return setting;
  }

  /** The forecast at one point. Where there is no answer, it says why. */
  public Forecast solve(double alpha, double lambda) {
    return new Sweep().solve(alpha, lambda);
  }

  /**
   * The messages at the fixed point.
   *
   * @throws NoAnswerException if there is none
   */
  public Fields fields(double alpha, double lambda) {
    if (lambda == VANISHING) {
      throw new NoAnswerException(
          "The precisions need have no limit. Take a small positive lambda.");
    }
    Blocks blocks = Blocks.of(setting, alpha, lambda);
    Existence.obstacle(blocks)
        .ifPresent(
            reason -> {
              throw new NoAnswerException(reason);
            });
    State state =
        FixedPoint.find(blocks, Optional.empty())
            .orElseThrow(() -> new NoAnswerException(failure(lambda)));
    return Fields.of(
        state, blocks.signal().respond(state.signal()), blocks.output().respond(state.output()));
  }

  private static String failure(double lambda) {
    return UNSOLVED
        + (lambda == 0
            ? " At lambda = 0 there may be no unique optimum; try a small positive lambda."
            : "");
  }

  /** Solves neighbouring points, each starting from the last. It belongs to one thread. */
  final class Sweep {
    private Optional<State> last = Optional.empty();

    Forecast solve(double alpha, double lambda) {
      return lambda == VANISHING
          ? VanishingPenalty.limit(ReplicaEquations.this, alpha)
          : Magnification.resolved(setting, withNoiseFloor(alpha, lambda));
    }

    /** An error that is not exactly zero is at least that of the equations' own noise. */
    Forecast withNoiseFloor(double alpha, double lambda) {
      Blocks blocks = Blocks.of(setting, alpha, lambda);
      if (lambda > 0 && lambda < VanishingPenalty.leastLambda(blocks) && !blocks.isUnpenalized()) {
        return VanishingPenalty.belowTheLeast(this, blocks);
      }
      Optional<String> obstacle = Existence.obstacle(blocks);
      if (obstacle.isPresent()) {
        return Forecast.none(alpha, lambda, obstacle.get());
      }
      Reading reading = new Reading(blocks);
      double beyond = reading.shareBeyondKink();
      if (beyond < MIN_SUPPORT || (beyond < THIN_SUPPORT && isZeroBelow(blocks))) {
        return reading.zero();
      }
      last = FixedPoint.find(blocks, last);
      if (last.isEmpty() && beyond >= THIN_SUPPORT && isZeroBelow(blocks)) {
        return reading.zero();
      }
      return last.map(reading::at).orElseGet(() -> Forecast.none(alpha, lambda, failure(lambda)));
    }

    /**
     * An intercept may put a whole class on a kink of the loss, and beside it a thin support has no
     * digits. But an estimate that is zero at a smaller λ is zero here too.
     */
    private boolean isZeroBelow(Blocks blocks) {
      return blocks.lambda() > MIN_SUPPORT
          && new Reading(blocks).hasClassOnKink()
          && new Sweep()
                  .withNoiseFloor(blocks.spectrum().alpha(), 0.8 * blocks.lambda())
                  .orInfinite(Observable.Q)
              == 0;
    }
  }
}
