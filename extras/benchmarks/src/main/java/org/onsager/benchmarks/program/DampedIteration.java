package org.onsager.benchmarks.program;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.onsager.benchmarks.data.TheoryPoint;
import org.onsager.core.teacher.Overlaps;
import org.onsager.theory.block.Blocks;
import org.onsager.theory.block.Message;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;
import org.onsager.theory.fixed.FixedPoint;

/**
 * The replica equations by message ← (1 − w)·message + w·next(message), until no part of a message
 * changes by more than the tolerance, relatively. The weight w is the assignment's method.
 *
 * <p>It has Onsager's own equations, quadrature and starting point, so only the search differs.
 */
public final class DampedIteration {
  private static final int MAX_STEPS = 100_000;

  private final double weight;
  private final double tolerance;

  DampedIteration(double weight, double tolerance) {
    this.weight = weight;
    this.tolerance = tolerance;
  }

  public static void main(String[] arguments) throws IOException {
    Optional<Assignment> given = Assignment.parse(arguments);
    if (given.isPresent()) {
      Assignment assignment = given.get();
      DampedIteration iteration =
          new DampedIteration(Double.parseDouble(assignment.method()), assignment.tolerance());
      List<TheoryPoint> points = TheoryPoint.firstThirty();
      assignment.time(() -> points.stream().map(iteration::solve).toList(), List::stream);
    }
  }

  /** The values of {@link TheoryPoint#OBSERVABLES}, at wherever the iteration ends. */
  double[] solve(TheoryPoint point) {
    Blocks blocks = Blocks.of(point.setting(), point.alpha(), point.lambda());
    State state = FixedPoint.start(blocks);
    for (int step = 1; ; step++) {
      Response signal = blocks.signal().respond(state.signal());
      Response output = blocks.output().respond(state.output());
      State next = blocks.next(signal.reply(), output.reply());
      double change =
          Math.max(change(state.signal(), next.signal()), change(state.output(), next.output()));
      if (change <= tolerance || !Double.isFinite(change) || step == MAX_STEPS) {
        Overlaps overlaps = signal.overlaps();
        return new double[] {
          overlaps.m(),
          overlaps.q(),
          overlaps.mse(),
          overlaps.angle().orElse(Double.NaN),
          overlaps.support(),
          output.meanValue()
        };
      }
      state = new State(mixed(state.signal(), next.signal()), mixed(state.output(), next.output()));
    }
  }

  private Message mixed(Message old, Message next) {
    return new Message(
        old.step() + weight * (next.step() - old.step()),
        old.scale() + weight * (next.scale() - old.scale()),
        old.deviation() + weight * (next.deviation() - old.deviation()));
  }

  private static double change(Message old, Message next) {
    return Math.max(
        Math.abs(next.step() / old.step() - 1),
        Math.max(
            Math.abs(next.scale() / old.scale() - 1),
            Math.abs(next.deviation() / old.deviation() - 1)));
  }
}
