package org.onsager.theory.fixed;

import java.util.Optional;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.State;

/**
 * Finds a fixed point at which one direction is far slower than the rest. An estimate at a small
 * angle θ to the signal feels its own length with a strength of only θ², which the rounding in a
 * Jacobian of differences swamps. So the fast directions are relaxed by implicit steps that are too
 * short to feel that rounding, and the drift that remains is brought to zero by secants.
 */
final class SlowDirection {
  private static final double TIME_STEP = 1e3;
  private static final int MAX_RELAXATIONS = 15;
  private static final int MAX_SECANTS = 40;

  /** In the logarithm of the signal's scale, which is the coordinate with the least rounding. */
  private static final double LONGEST_MOVE = 0.7;

  private static final double LAST_MOVE = 1e-5;
  private static final double SOLVED = 1e-8;

  /** The angle to the signal, in radians, below which the length is slow. */
  private static final double SMALL_ANGLE = 5e-4;

  /** A state whose fast directions have settled, and the scale's implicit step that is left. */
  private record Relaxed(Linearization at, double drift) {
    double position() {
      return Math.log(at.state().signal().scale());
    }
  }

  private SlowDirection() {}

  /**
   * Whether the state lies close to the signal, and the labels are classes, which give no length.
   */
  static boolean isLikely(Blocks blocks, State state) {
    return blocks.setting().teacher().labels() == LabelDomain.BINARY
        && state.signal().deviation()
            < SMALL_ANGLE * state.signal().scale() * Math.sqrt(blocks.rho());
  }

  static Optional<State> from(Blocks blocks, State start) {
    Optional<Relaxed> next = relax(blocks, start);
    Relaxed before = null;
    for (int secants = 0; secants < MAX_SECANTS && next.isPresent(); secants++) {
      Relaxed here = next.get();
      double drift = here.drift();
      double slope =
          before == null ? 0 : (drift - before.drift()) / (here.position() - before.position());
      double move =
          Math.min(
              before == null ? 0.1 : LONGEST_MOVE,
              slope < 0 ? Math.abs(drift / slope) : LONGEST_MOVE);
      // The answer to a push on the scales lies along the slow direction, even where the drift is
      // 0.
      double[] along =
          here.at()
              .step(
                  TIME_STEP,
                  Vectors.of(StateCoordinates.SIZE, k -> k % StateCoordinates.OUTPUT == 1 ? 1 : 0));
      if (!(Math.max(100, Vectors.largest(along)) < 10 * Math.abs(along[1]))) {
        break;
      }
      next =
          relax(
              blocks,
              here.at().moved(Vectors.scaled(Math.copySign(move, drift) / along[1], along)));
      if (move < LAST_MOVE) {
        return next.map(Relaxed::at).filter(last -> last.size() < SOLVED).map(Linearization::state);
      }
      before = here;
    }
    return Optional.empty();
  }

  private static Optional<Relaxed> relax(Blocks blocks, State start) {
    State state = start;
    double[] last = new double[StateCoordinates.SIZE];
    for (int steps = 0; steps < MAX_RELAXATIONS; steps++) {
      Cancellation.check();
      Linearization here = new Linearization(blocks, state);
      double[] move = here.step(TIME_STEP);
      double length = Vectors.largest(move);
      if (!(length < 2 * LONGEST_MOVE)) {
        break;
      }
      if (steps > 0 && Vectors.largest(Vectors.plus(move, -1, last)) < 0.01 * length + 1e-9) {
        return Optional.of(new Relaxed(here, move[1]));
      }
      state = here.moved(move);
      last = move;
    }
    return Optional.empty();
  }
}
