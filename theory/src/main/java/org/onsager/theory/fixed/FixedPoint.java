package org.onsager.theory.fixed;

import java.util.Optional;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Spectrum;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.State;

/**
 * Finds the fixed point by {@link Extrapolation}, or else by pseudo-transient continuation:
 * implicit steps along the damped iteration, lengthening as the residual falls until they are
 * Newton's. If that fails from the usual start, it walks in from an easier λ.
 */
public final class FixedPoint {
  /** A Newton step this small leaves an error of about its square once it is taken. */
  private static final double LAST_STEP = 1e-7;

  private static final double ROUNDING = 1e-13;
  private static final double LONGEST_MOVE = 1.5;
  private static final double SLIVER = 3e-8;

  /** So many steps get their chance before a {@link SlowDirection} is suspected. */
  private static final int NEWTON_STEPS = 8;

  private FixedPoint() {}

  /** The fixed point, starting from a neighbour's if one is given. */
  public static Optional<State> find(Blocks blocks, Optional<State> neighbour) {
    return neighbour
        .filter(state -> SlowDirection.isLikely(blocks, state))
        .flatMap(state -> SlowDirection.from(blocks, state))
        .or(() -> Extrapolation.from(blocks, neighbour.orElseGet(() -> start(blocks))))
        .or(() -> byContinuation(blocks, neighbour));
  }

  static Optional<State> byContinuation(Blocks blocks, Optional<State> neighbour) {
    return neighbour
        .flatMap(start -> follow(blocks, start, 100, 15))
        .or(() -> follow(blocks, start(blocks), 3, 120))
        .or(() -> follow(blocks, start(blocks), 0.3, 300))
        .or(() -> walkIn(blocks))
        .or(() -> nearlySquare(blocks));
  }

  /**
   * At α = 1 a loss with a kink may fit every row exactly with every coefficient free, and then
   * nothing settles the precisions. The estimate is continuous in α, so a sliver fewer rows will
   * do.
   */
  private static Optional<State> nearlySquare(Blocks blocks) {
    if (Math.abs(blocks.spectrum().alpha() - 1) > SLIVER) {
      return Optional.empty();
    }
    Spectrum square = blocks.spectrum();
    double[] weights =
        Vectors.scaled((1 - SLIVER) / Vectors.sum(square.weights()), square.weights());
    Blocks wide =
        new Blocks(
            blocks.setting(),
            new Spectrum(
                1 - SLIVER, square.eigenvalues(), weights, square.lowest(), square.highest()),
            blocks.lambda());
    return follow(wide, start(wide), 3, 120).or(() -> follow(wide, start(wide), 0.3, 300));
  }

  /** An estimate half as large as the labels suggest, with as much noise. */
  public static State start(Blocks blocks) {
    double outputSize = Math.sqrt(blocks.rho() * blocks.spectrum().gain());
    // The centres of clusters lie at ±ρ_z/2.
    double centre = blocks.clusters().isPresent() ? outputSize * outputSize / 2 : 0;
    double scale =
        blocks.setting().teacher().labels() == LabelDomain.BINARY ? 1 / (outputSize + centre) : 1;
    double signalStep = 1 / blocks.meanEigenvalue();
    double deviation = Math.hypot(scale * Math.sqrt(blocks.rho()), blocks.lambda() * signalStep);
    return new State(
        new Message(signalStep, scale, deviation),
        new Message(1, (centre > 0 ? centre : 1) * scale / 2, scale * outputSize / 2));
  }

  private static Optional<State> follow(
      Blocks blocks, State start, double firstTimeStep, int mostSteps) {
    Linearization here = new Linearization(blocks, start);
    double timeStep = firstTimeStep;
    boolean slid = false;
    for (int steps = 0; steps < mostSteps && Double.isFinite(here.size()); steps++) {
      Cancellation.check();
      if (here.residualSignificance() < ROUNDING) {
        return Optional.of(here.state());
      }
      double[] newton = here.step(Double.POSITIVE_INFINITY);
      if (here.significance(newton) < LAST_STEP && here.size() < 1e-5) {
        return Optional.of(here.moved(newton));
      }
      if (!slid
          && steps >= NEWTON_STEPS
          && here.size() < 1e-3
          && SlowDirection.isLikely(blocks, here.state())) {
        slid = true;
        Optional<State> found = SlowDirection.from(blocks, here.state());
        if (found.isPresent()) {
          return found;
        }
      }
      double[] move = here.step(timeStep);
      double length = Vectors.largest(move);
      Linearization next =
          length < 4 * LONGEST_MOVE
              ? new Linearization(
                  blocks, here.moved(Vectors.scaled(Math.min(1, LONGEST_MOVE / length), move)))
              : null;
      if (next != null && next.size() < 1.5 * here.size() + 0.1 * Math.min(1, length)) {
        timeStep =
            Math.min(
                1e14,
                timeStep
                    * Math.max(
                        0.5,
                        Math.min(1e3, (firstTimeStep < 1 ? 1.1 : 2) * here.size() / next.size())));
        here = next;
      } else {
        timeStep /= 4;
      }
    }
    return Optional.empty();
  }

  /** Continuation in λ, from a value at which the penalty and the loss are about equally strong. */
  private static Optional<State> walkIn(Blocks blocks) {
    if (blocks.lambda() == 0 || blocks.isUnpenalized()) {
      return Optional.empty();
    }
    for (double share : new double[] {0.3, 0.03, 1}) {
      double lambda = share * Math.sqrt(blocks.meanEigenvalue());
      Blocks easier = new Blocks(blocks.setting(), blocks.spectrum(), lambda);
      Optional<State> state = follow(easier, start(easier), 1, 120);
      if (state.isPresent()) {
        return walk(blocks, lambda, state.get());
      }
    }
    return Optional.empty();
  }

  private static Optional<State> walk(Blocks target, double from, State start) {
    double lambda = from;
    State state = start;
    double stride = 0.5;
    for (int strides = 0; strides < 200 && stride > 1e-4 && lambda != target.lambda(); strides++) {
      double left = Math.log(target.lambda() / lambda);
      double trial =
          Math.abs(left) <= stride
              ? target.lambda()
              : lambda * Math.exp(Math.copySign(stride, left));
      Optional<State> next =
          follow(new Blocks(target.setting(), target.spectrum(), trial), state, 100, 25);
      stride *= next.isPresent() ? 1.5 : 0.3;
      if (next.isPresent()) {
        state = next.get();
        lambda = trial;
      }
    }
    return lambda == target.lambda() ? Optional.of(state) : Optional.empty();
  }
}
