package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * The columns under consideration, and one Hessian on them. It only grows, and each entry and
 * factorisation is computed once, so it can serve many iterations and many values of λ.
 */
final class WorkingSet {
  private static final int MIN_GROWTH = 64;

  private final SmoothObjective.Hessian hessian;
  private final Penalty penalty;
  private final double[] damping;
  private final LinearAlgebra algebra;
  private final boolean[] member;
  private FaceFactor factor;
  private int[] columns = new int[0];

  /** The damped Hessian of the first {@code block.length} columns, with room for more. */
  private double[][] block = new double[0][];

  private boolean explicit = true;

  /**
   * Starts with no columns.
   *
   * @param damping a positive amount to add to each diagonal entry
   */
  WorkingSet(
      SmoothObjective.Hessian hessian, Penalty penalty, double[] damping, LinearAlgebra algebra) {
    this.hessian = hessian;
    this.penalty = penalty;
    this.damping = damping;
    this.algebra = algebra;
    this.member = new boolean[penalty.size()];
    this.factor = new FreeFactor(k -> block[k], algebra);
  }

  /** How many gradients could be computed in the time it takes to replace this Hessian. */
  double renewalCost() {
    return factor instanceof ArrowFace
        ? hessian.arrowCost()
        : explicit ? hessian.blockCost(columns) : 0;
  }

  /**
   * Whether so few of the columns are in use that starting afresh is cheaper than carrying the
   * rest.
   */
  boolean isMostlyIdle(double[] coefficients) {
    return columns.length > 5 * MIN_GROWTH + 3 * inUse(coefficients) && !takesEverything();
  }

  /**
   * A smooth penalty rests no coefficient at zero, and a stored Hessian makes idle columns cheaper
   * than latecomers.
   */
  private boolean takesEverything() {
    return penalty.regularizer().derivatives().isPresent()
        || hessian.stored().isPresent()
        || factor instanceof ArrowFace;
  }

  private int inUse(double[] coefficients) {
    return (int) Arrays.stream(columns).filter(j -> coefficients[j] != 0).count();
  }

  /** Sets the entries of the columns under consideration to 0. */
  void clear(double[] values) {
    for (int j : columns) {
      values[j] = 0;
    }
  }

  /** Takes in every column in use, and the worst of those that violate optimality. */
  void admit(double[] coefficients, double[] residuals, double tolerance) {
    boolean everything = takesEverything();
    int[] used = new int[member.length];
    int[] violators = new int[member.length];
    int taken = 0;
    int violating = 0;
    boolean stored = hessian.stored().isPresent();
    for (int j = 0; j < member.length; j++) {
      if (member[j] || (!stored && penalty.lower(j) == penalty.upper(j))) {
        continue;
      }
      if (everything || coefficients[j] != 0 || penalty.factor(j) == 0) {
        used[taken++] = j;
      } else if (residuals[j] > tolerance) {
        violators[violating++] = j;
      }
    }
    add(wholeBlocks(Arrays.copyOf(used, taken)));
    add(
        wholeBlocks(
            worst(
                Arrays.copyOf(violators, violating),
                residuals,
                Math.max(MIN_GROWTH, inUse(coefficients)))));
    if (!(factor instanceof ArrowFace)) {
      hessian
          .arrow(columns)
          .ifPresent(
              gram -> {
                factor = new ArrowFace(gram, damping);
                block = new double[0][];
                columns = IntStream.range(0, member.length).toArray();
                Arrays.fill(member, true);
              });
    }
  }

  private static int[] worst(int[] violators, double[] residuals, int room) {
    if (violators.length <= room) {
      return violators;
    }
    double[] sorted = Vectors.select(residuals, violators);
    Arrays.sort(sorted);
    double cutoff = sorted[violators.length - room];
    return Arrays.stream(violators).filter(j -> residuals[j] >= cutoff).toArray();
  }

  /** These columns and the rest of their blocks, but for those that are members already. */
  private int[] wholeBlocks(int[] chosen) {
    if (penalty.blocks().isEmpty()) {
      return chosen;
    }
    IntStream grouped =
        Arrays.stream(chosen)
            .map(penalty::blockOf)
            .filter(block -> block >= 0)
            .distinct()
            .flatMap(block -> Arrays.stream(penalty.blocks().get(block)));
    return IntStream.concat(Arrays.stream(chosen), grouped)
        .filter(j -> !member[j])
        .sorted()
        .distinct()
        .toArray();
  }

  private void add(int[] newcomers) {
    int size = columns.length;
    columns = Arrays.copyOf(columns, size + newcomers.length);
    for (int j : newcomers) {
      member[j] = true;
      columns[size++] = j;
    }
  }

  /**
   * The coefficients that minimise the quadratic model around a point.
   *
   * @param residual the optimality residual at the point
   * @param tolerance the residual that the whole solve must reach
   * @param exact whether to use Newton steps on the support where the penalty allows it
   */
  double[] minimize(
      SmoothObjective.Point point,
      double[] wholeGradient,
      double lambda,
      double residual,
      double tolerance,
      boolean exact) {
    // An iterative method pays for every digit, and the model is not worth many.
    double loose = Math.max(tolerance / 2, residual * 2e-2);
    double[] gradient = Vectors.select(wholeGradient, columns);
    Function<QuadraticModel, Subproblem> around =
        model ->
            new Subproblem(
                model,
                penalty.select(columns),
                lambda,
                point.yardstick().select(columns),
                Vectors.select(point.coefficients(), columns));
    Optional<QuadraticModel> implicit =
        factor instanceof ArrowFace
            ? Optional.empty()
            : hessian.implicit(columns, gradient, Vectors.select(damping, columns));
    Optional<PiecewiseQuadratic> shape = penalty.regularizer().pieces();
    explicit = implicit.isEmpty();
    Subproblem problem;
    if (exact && !penalty.blocks().isEmpty()) {
      QuadraticModel model = explicit ? blockModel(gradient) : implicit.orElseThrow();
      problem = around.apply(model);
      new BlockDescent(model, problem, algebra).minimize(loose);
    } else if (explicit && exact && shape.isPresent()) {
      QuadraticModel model = blockModel(gradient);
      problem = around.apply(model);
      new ActiveSet(model, problem, shape.get(), factor)
          .minimize(Math.max(tolerance / 4, residual * 1e-4));
    } else if (exact && shape.isPresent()) {
      problem = around.apply(implicit.orElseThrow());
      FaceGradients.minimize(
          implicit.orElseThrow(), problem, shape.get(), residual, loose, algebra);
    } else {
      problem = around.apply(explicit ? blockModel(gradient) : implicit.orElseThrow());
      CyclicDescent.minimize(problem, loose, algebra);
    }
    return Vectors.put(problem.point(), columns, point.coefficients().clone());
  }

  /**
   * Shares a stored Hessian, all of whose columns are members, in order. Only a flat column needs
   * its damping.
   */
  private void borrow(double[][] stored) {
    block = stored.clone();
    for (int j = 0; j < block.length; j++) {
      if (damping[j] > 1e-15 * block[j][j]) {
        block[j] = block[j].clone();
        block[j][j] += damping[j];
      }
    }
  }

  private QuadraticModel blockModel(double[] gradient) {
    if (factor instanceof ArrowFace arrow) {
      return arrow.model(gradient, algebra);
    }
    if (block.length == 0 && hessian.stored().isPresent()) {
      borrow(hessian.stored().orElseThrow());
    }
    int known = block.length;
    int size = columns.length;
    if (size > 3 * known) {
      // A whole block is symmetric, and so costs half as much per entry as a border.
      block = hessian.block(columns);
      known = 0;
    } else if (size > known) {
      double[][] border = hessian.border(columns, known);
      block = Arrays.copyOf(block, size);
      System.arraycopy(border, 0, block, known, border.length);
      for (int j = 0; j < known; j++) {
        if (block[j].length < size) {
          block[j] = Arrays.copyOf(block[j], Math.min(member.length, size + size / 2));
        }
        for (int k = known; k < size; k++) {
          block[j][k] = block[k][j];
        }
      }
    }
    for (int k = known; k < size; k++) {
      block[k][k] += damping[columns[k]];
    }
    return new BlockModel(block, gradient, algebra);
  }
}
