package org.onsager.theory;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.InvalidInputException;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Overlaps;
import org.onsager.theory.block.Blocks;

/** Collects the steps of a state evolution until there are enough, or it blows up. */
final class Trajectory {
  private static final double BLOWN_UP = 1e100;

  private final Blocks blocks;
  private final int length;
  private final List<Observables> steps = new ArrayList<>();

  Trajectory(Blocks blocks, int length) {
    if (length < 1) {
      throw InvalidInputException.of("The number of iterations must be 1 or more, not %s.", length);
    }
    this.blocks = blocks;
    this.length = length;
  }

  /** Says whether another step is wanted. */
  boolean add(Overlaps overlaps) {
    Cancellation.check();
    // An overflowed message leaves no quadrature nodes, and so an error of exactly zero.
    if (!(overlaps.q() < BLOWN_UP && overlaps.q() + overlaps.mse() > 0)) {
      return false;
    }
    steps.add(Observables.ofIterate(overlaps, blocks.testError(overlaps)));
    return steps.size() < length;
  }

  List<Observables> steps() {
    return List.copyOf(steps);
  }
}
