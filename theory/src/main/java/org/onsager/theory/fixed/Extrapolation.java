package org.onsager.theory.fixed;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Anderson;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Quadrature;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.State;

/**
 * State evolution with {@link Anderson} acceleration. A step costs one response of each block,
 * where a step of Newton's costs four. It may fail, and gives up once it stops gaining.
 */
final class Extrapolation {
  private static final int MAX_STEPS = 45;

  /** The first steps may drift with no gain; later, the residual must halve this often. */
  private static final int GRACE = 14;

  private static final int PATIENCE = 6;

  /** Both the residual and the leap end below this, and the leap is then taken. */
  private static final double TOLERANCE = 3e-10;

  /** How far beyond the plain image a step may go. */
  private static final double LONGEST_LEAP = 1;

  /** Above this residual the map is far from linear, and only the latest images are combined. */
  private static final double FAR = 0.1;

  private static final int FAR_DEPTH = 2;

  /** Below this residual a leap is trusted whichever way it points. */
  private static final double NEAR = 0.01;

  /** An older difference counts only if this share of it is new. */
  private static final double MIN_NOVELTY = 1e-3;

  /** Down to this residual, rough quadrature steers as well as exact. */
  private static final double ROUGH = 1e-3;

  private final Blocks blocks;
  private final boolean constantSignal;
  private final boolean constantOutput;

  /** 1 for each coordinate that steers the iteration; a quadratic's reply ignores its message. */
  private final double[] steering = new double[StateCoordinates.SIZE];

  /** Newest first. */
  private final List<Step> history = new ArrayList<>();

  private record Step(State state, State image) {}

  private Extrapolation(Blocks blocks) {
    this.blocks = blocks;
    this.constantSignal = blocks.hasConstantSignal();
    this.constantOutput = blocks.hasConstantOutput();
    Arrays.fill(steering, 0, StateCoordinates.OUTPUT, constantSignal ? 0 : 1);
    Arrays.fill(steering, StateCoordinates.OUTPUT, StateCoordinates.SIZE, constantOutput ? 0 : 1);
  }

  /** The fixed point, if it is reached quickly. */
  static Optional<State> from(Blocks blocks, State start) {
    return new Extrapolation(blocks).run(start);
  }

  private Optional<State> run(State start) {
    State state = start;
    Reply fromSignal = signalReply(state, !constantSignal);
    Reply fromOutput = outputReply(state, !constantOutput);
    boolean rough = !(constantSignal && constantOutput);
    double best = Double.POSITIVE_INFINITY;
    for (int steps = 0, gained = GRACE; steps < MAX_STEPS && steps <= gained + PATIENCE; steps++) {
      State image = blocks.next(fromSignal, fromOutput);
      history.add(0, new Step(state, image));
      StateCoordinates local = new StateCoordinates(blocks, image);
      double residual = local.significance(local.locate(state));
      double[] leap = leap(local);
      double length = Vectors.largest(leap);
      if (!Double.isFinite(residual + length)) {
        break;
      }
      state = local.at(Vectors.scaled(Math.min(1, LONGEST_LEAP / length), leap));
      if (!rough && Math.max(residual, local.significance(leap)) < TOLERANCE) {
        return Optional.of(state);
      }
      if (residual < best / 2) {
        best = residual;
        gained = Math.max(gained, steps);
      }
      rough &= residual > ROUGH;
      fromSignal = constantSignal ? fromSignal : signalReply(state, rough);
      fromOutput = constantOutput ? fromOutput : outputReply(state, rough);
    }
    return Optional.empty();
  }

  private Reply signalReply(State state, boolean rough) {
    return blocks
        .signal()
        .respond(state.signal(), rough ? Quadrature.ROUGH : Quadrature.EXACT)
        .reply();
  }

  private Reply outputReply(State state, boolean rough) {
    return blocks
        .output()
        .respond(state.output(), rough ? Quadrature.ROUGH : Quadrature.EXACT)
        .reply();
  }

  /** The move from the newest image, with the whole history seen in its coordinates. */
  private double[] leap(StateCoordinates local) {
    double[] newest = residual(history.get(0), local);
    double size = Vectors.largest(newest);
    int depth =
        (int) Math.min(Vectors.sum(steering), size > FAR ? FAR_DEPTH : StateCoordinates.SIZE);
    Anderson anderson = new Anderson(depth, MIN_NOVELTY, LinearAlgebra.portable());
    for (int age = Math.min(depth, history.size() - 1); age >= 0; age--) {
      anderson.add(local.locate(history.get(age).image()), residual(history.get(age), local));
    }
    double[] leap = anderson.extrapolate().orElseGet(() -> new double[StateCoordinates.SIZE]);
    // Where a drift is gathering pace the secants point back, but the fixed point lies ahead.
    boolean backwards =
        size > NEAR && Vectors.sum(Vectors.product(Vectors.plus(leap, 1, newest), newest)) < 0;
    return backwards ? Vectors.scaled(-1, leap) : leap;
  }

  private double[] residual(Step step, StateCoordinates local) {
    return Vectors.product(
        steering, Vectors.plus(local.locate(step.image()), -1, local.locate(step.state())));
  }
}
