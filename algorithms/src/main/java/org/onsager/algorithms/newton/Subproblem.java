package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Yardstick;

/** A quadratic model plus λ times the penalty on the working set, with its current point. */
final class Subproblem {
  private final QuadraticModel model;
  private final Penalty penalty;
  private final double lambda;
  private final Yardstick yardstick;
  private final double[] point;

  /** For each block, the most that the model has been seen to bend within it. */
  private final double[] bends;

  private double travel;

  Subproblem(
      QuadraticModel model, Penalty penalty, double lambda, Yardstick yardstick, double[] start) {
    this.model = model;
    this.penalty = penalty;
    this.lambda = lambda;
    this.yardstick = yardstick;
    this.point = start;
    this.bends =
        penalty.blocks().stream()
            .mapToDouble(
                block -> Arrays.stream(block).mapToDouble(model::diagonal).max().orElseThrow())
            .toArray();
  }

  Penalty penalty() {
    return penalty;
  }

  double lambda() {
    return lambda;
  }

  /** The live point. Whoever changes it moves the model too. */
  double[] point() {
    return point;
  }

  void set(int coordinate, double value) {
    if (value != point[coordinate]) {
      model.move(coordinate, value - point[coordinate]);
      point[coordinate] = value;
    }
  }

  /** Minimises along each coordinate in turn, and says how many left or reached zero. */
  int sweep() {
    Cancellation.check();
    int switched = 0;
    travel = 0;
    for (int k = 0; k < point.length; k++) {
      switched += penalty.blockOf(k) < 0 ? relax(k) : 0;
    }
    for (int b = 0; b < bends.length; b++) {
      relaxBlock(b);
    }
    return switched;
  }

  /**
   * A proximal gradient step, which is taken again and shorter if the model bends more than it
   * assumed.
   */
  private void relaxBlock(int index) {
    int[] block = penalty.blocks().get(index);
    double[] before = Vectors.select(point, block);
    double[] slopes = Vectors.of(block.length, k -> model.slope(block[k]));
    while (true) {
      double step = 1 / bends[index];
      double[] after = penalty.prox(block, Vectors.plus(before, -step, slopes), step * lambda);
      double square = 0;
      for (int k = 0; k < block.length; k++) {
        set(block[k], after[k]);
        square += (after[k] - before[k]) * (after[k] - before[k]);
      }
      // Below this size the change in the slopes is rounding.
      if (!(square > 1e-24 * Vectors.sum(Vectors.product(before, before)))) {
        return;
      }
      double bend =
          Vectors.sum(
                  Vectors.of(
                      block.length,
                      k -> (model.slope(block[k]) - slopes[k]) * (after[k] - before[k])))
              / square;
      if (!(bend > 1.5 * bends[index])) {
        return;
      }
      bends[index] = bend;
    }
  }

  /** The same for some of the coordinates. */
  int sweep(int[] coordinates) {
    int switched = 0;
    for (int k : coordinates) {
      switched += relax(k);
    }
    return switched;
  }

  private int relax(int coordinate) {
    double step = 1 / model.diagonal(coordinate);
    double before = point[coordinate];
    set(
        coordinate,
        penalty.prox(coordinate, before - step * model.slope(coordinate), step * lambda));
    travel += (point[coordinate] - before) * (point[coordinate] - before) / step;
    return (before == 0) != (point[coordinate] == 0) ? 1 : 0;
  }

  /** How far the last whole sweep moved the single coordinates, in the norm of the diagonal. */
  double travel() {
    return Math.sqrt(travel);
  }

  double[] slopes() {
    return Vectors.of(point.length, model::slope);
  }

  double residual(double[] slopes) {
    return yardstick.residual(penalty, lambda, point, slopes);
  }

  /**
   * Moves to the target if that lowers the objective, and says so; {@code slopes} are those at the
   * point.
   */
  boolean moveIfBetter(double[] target, double[] slopes) {
    double[] move = Vectors.plus(target, -1, point);
    double change =
        Vectors.sum(Vectors.product(move, Vectors.plus(slopes, 0.5, model.times(move))));
    for (int k = 0; k < point.length; k++) {
      // Term by term, since the totals would differ only in their rounding.
      change +=
          move[k] == 0 || penalty.blockOf(k) >= 0
              ? 0
              : lambda * (penalty.value(k, target[k]) - penalty.value(k, point[k]));
    }
    for (int[] block : penalty.blocks()) {
      double now = penalty.value(block, Vectors.select(point, block));
      // A norm's change cannot be taken term by term, so its rounding is forgiven.
      change += lambda * (penalty.value(block, Vectors.select(target, block)) - now * (1 + 4e-16));
    }
    if (change <= 0) {
      setAll(target);
    }
    return change <= 0;
  }

  void setAll(double[] values) {
    for (int k = 0; k < point.length; k++) {
      set(k, values[k]);
    }
  }
}
