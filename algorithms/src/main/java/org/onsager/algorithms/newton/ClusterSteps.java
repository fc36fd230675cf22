package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * Newton steps under a penalty that is linear between its ties. Each moves whole {@linkplain
 * TiedSets clusters}, and those that meet on the way are merged. Only a sweep splits them again.
 */
record ClusterSteps(QuadraticModel model, Subproblem problem, LinearAlgebra algebra) {
  private static final int MAX_ROUNDS = 100;
  private static final int MAX_TRIALS = 200;

  /** Above so many clusters, conjugate gradients take the place of a factorisation. */
  private static final int MAX_FACTORED = 400;

  private static final int MAX_STEPS = 40;
  private static final double REDUCTION = 0.01;

  /** Damping is a share of the diagonal, and changes by this ratio. */
  private static final double RATIO = 8;

  private static final double MIN_DAMPING = 1e-6;
  private static final double MAX_DAMPING = 1e4;

  /** In units of a move, a step of the proximal map that lets no entries pass each other. */
  private static final double FIRM = 1e6;

  /** At the best point of its clusters, a sweep splits only those that must part. */
  void minimize(double tolerance) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      descend();
      if (!(problem.residual(problem.slopes()) > tolerance)) {
        return;
      }
      problem.sweep();
    }
  }

  /**
   * Steps on until a whole Newton step changes no tie. A step that fails is damped, and so turns
   * towards the gradient, along which merging cannot fail.
   */
  private void descend() {
    TiedSets first = clusters();
    TiedSets clusters = first;
    double[][] hessian =
        first.count() > MAX_FACTORED
            ? new double[0][]
            : Vectors.table(first.count(), c -> times(first, Vectors.unit(first.count(), c)));
    double damping = 0;
    for (int k = 0; k < MAX_TRIALS && clusters.count() > 0 && damping < MAX_DAMPING; k++) {
      double[] origin = problem.point().clone();
      double[] pull = gradient(origin);
      double[] rise = clusters.gather(Vectors.plus(slopes(clusters), problem.lambda(), pull));
      double[] moves = solve(clusters, first, hessian, damping, rise);
      double[] through = Vectors.plus(origin, -1, clusters.spread(moves, size()));
      boolean inside = Arrays.equals(pull, gradient(through));
      boolean merged = !inside && problem.moveIfBetter(merged(origin, through), slopes(clusters));
      boolean passed = problem.moveIfBetter(through, slopes(clusters));
      if (inside && (damping == 0 || !passed)) {
        return;
      }
      clusters = clusters();
      if (hessian.length == 0 && clusters.count() <= MAX_FACTORED) {
        descend();
        return;
      }
      damping =
          merged || (passed && inside)
              ? (damping > MIN_DAMPING ? damping / RATIO : 0)
              : Math.max(MIN_DAMPING, damping * (passed ? 1 : RATIO));
    }
  }

  private TiedSets clusters() {
    return TiedSets.of(problem.penalty(), problem.lambda(), problem.point());
  }

  /** The model's slopes in the free coefficients, and 0 in the others. */
  private double[] slopes(TiedSets clusters) {
    int[] free = clusters.free();
    return Vectors.spread(Vectors.of(free.length, k -> model.slope(free[k])), free, size());
  }

  /** UᵀHU times a vector, by moving there and back, which reads only the columns in use. */
  private double[] times(TiedSets clusters, double[] moves) {
    // A move of the point's own size neither drowns in the slopes' rounding nor adds to it.
    double scale = Vectors.largest(problem.point()) / Vectors.largest(moves);
    if (!(scale > 0 && Double.isFinite(scale))) {
      return clusters.gather(model.times(clusters.spread(moves, size())));
    }
    double[] step = clusters.spread(Vectors.scaled(scale, moves), size());
    int[] moving = Vectors.support(step);
    Arrays.stream(moving).forEach(j -> model.move(j, step[j]));
    double[] there = slopes(clusters);
    Arrays.stream(moving).forEach(j -> model.move(j, -step[j]));
    return Vectors.scaled(1 / scale, clusters.gather(Vectors.plus(there, -1, slopes(clusters))));
  }

  private int size() {
    return problem.point().length;
  }

  /** With UᵀHU, which is known for the first clusters unless they were too many. */
  private double[] solve(
      TiedSets clusters, TiedSets first, double[][] hessian, double damping, double[] right) {
    int[] free = clusters.free();
    double[] diagonal = new double[right.length];
    for (int k = 0; k < free.length; k++) {
      diagonal[clusters.numbers()[k]] += model.diagonal(free[k]);
    }
    if (hessian.length == 0) {
      return ConjugateGradients.solve(
          moves -> Vectors.plus(times(clusters, moves), damping, Vectors.product(diagonal, moves)),
          right,
          Vectors.of(right.length, c -> 1 / diagonal[c]),
          REDUCTION,
          MAX_STEPS,
          algebra);
    }
    double[][] damped = clusters.merge(first, hessian);
    for (int c = 0; c < right.length; c++) {
      damped[c][c] += damping * diagonal[c];
    }
    return Cholesky.ofSemidefinite(damped, algebra)
        .map(factor -> factor.solve(right))
        .orElse(new double[right.length]);
  }

  /** The penalty's, without λ. */
  private double[] gradient(double[] point) {
    Penalty penalty = problem.penalty();
    double[] gradient = new double[point.length];
    for (int j = 0; j < point.length; j++) {
      if (penalty.blockOf(j) < 0 && point[j] != 0) {
        gradient[j] =
            penalty.factor(j) * penalty.blockRegularizer().gradient(new double[] {point[j]})[0];
      }
    }
    for (int[] block : penalty.blocks()) {
      double[] own = penalty.blockRegularizer().gradient(Vectors.select(point, block));
      Vectors.put(Vectors.scaled(penalty.factor(block[0]), own), block, gradient);
    }
    return gradient;
  }

  /**
   * The end of a move on which entries stop at 0 and join those that they meet. With s the gradient
   * at its start, F(x) − s·x is 0 until then and positive beyond, so a long proximal step on that
   * is the projection.
   */
  private double[] merged(double[] from, double[] to) {
    Penalty penalty = problem.penalty();
    double[] end =
        Vectors.of(
            to.length,
            j -> penalty.clip(j, to[j] * from[j] < 0 && penalty.factor(j) > 0 ? 0 : to[j]));
    for (int[] block : penalty.blocks()) {
      double[] start = Vectors.select(from, block);
      double[] target = Vectors.select(to, block);
      double firm = FIRM * Vectors.largest(Vectors.plus(target, -1, start));
      double[] pushed = Vectors.plus(target, firm, penalty.blockRegularizer().gradient(start));
      Vectors.put(penalty.blockRegularizer().prox(pushed, firm), block, end);
    }
    return end;
  }
}
