package org.onsager.algorithms.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Minimises mᵀGm/2 − cᵀm + λ Σₖ √Gₖₖ·|mₖ|, where the sum leaves out the contrast's own coefficients
 * and the unpenalised ones. For one coefficient, Am is a multiple of its column's residual after a
 * lasso on all the others. The path is followed exactly from knot to knot, and λ is chosen by GCV.
 */
final class NodewiseLasso implements Projection {
  /** The path ends once so many knots have not lowered GCV. */
  private static final int PATIENCE = 10;

  private static final int MAX_COLUMNS = 200;

  /** Of the effective rows. GCV has its pole at 1. */
  private static final double MAX_SHARE = 0.75;

  private final LocalModel model;
  private final LocalModel.Columns hessian;
  private final double[] norms;
  private final double effectiveRows;
  private final int[] unpenalized;
  private final LinearAlgebra algebra;

  NodewiseLasso(
      LocalModel model, LocalModel.Columns hessian, int[] unpenalized, LinearAlgebra algebra) {
    this.model = model;
    this.hessian = hessian;
    this.unpenalized = unpenalized;
    this.algebra = algebra;
    this.effectiveRows = effectiveRows(model);
    double[] squares = hessian.squares();
    // A column without curvature never enters.
    this.norms =
        Vectors.of(
            squares.length,
            c -> squares[c] > model.negligible(c, 0) ? Math.sqrt(squares[c]) : Double.NaN);
  }

  /**
   * The curvatures of survival times are cumulative hazards, as random as the times. Rows under
   * such weights are overfitted as soon as Kish's (ΣD)²/ΣD² rows are, taken as at least a third of
   * them.
   */
  private static double effectiveRows(LocalModel model) {
    Observations observations = model.loss.observations;
    if (!model.loss.coupled) {
      return observations.count();
    }
    double[] bends = model.curvatures[0][0];
    double sum = Vectors.sum(bends);
    double squares =
        Vectors.sum(
            Vectors.of(bends.length, i -> Math.pow(bends[i] / sum, 2) / observations.perRow()[i]));
    return Math.max(observations.count() / 3, 1 / squares);
  }

  /** How many columns a path may take in: fewer than half of the rows. */
  static int mostColumns(double rows) {
    return (int) Math.min(MAX_COLUMNS, Math.ceil(rows / 2) - 1);
  }

  @Override
  public Optional<Direction> of(Contrast contrast) {
    return new Homotopy(contrast).follow();
  }

  private final class Homotopy {
    private final Contrast contrast;
    private final Span active = new Span(model, algebra);
    private final List<double[]> columns = new ArrayList<>();

    /** ±√Gₖₖ for an active coefficient that is penalised, and else 0. */
    private final double[] signs = new double[norms.length];

    /** √Gₖₖ for a coefficient that may enter, and else NaN, which fails every comparison. */
    private final double[] waiting = norms.clone();

    private final double[] vector = new double[norms.length];
    private final double[] image = new double[norms.length];
    private final double[] change = new double[norms.length];
    private double lambda;
    private int left = -1;

    Homotopy(Contrast contrast) {
      this.contrast = contrast;
    }

    Optional<Direction> follow() {
      if (!IntStream.concat(Arrays.stream(unpenalized), Arrays.stream(contrast.coefficients()))
          .distinct()
          .allMatch(c -> enter(c, 0))) {
        return Optional.empty();
      }
      int forced = active.size();
      double taken = (forced - 1.0) / model.loss.outputs;
      double rows = effectiveRows - taken;
      double[] start = active.solve(contrast.on(active.members()));
      combine(start, image);
      for (int k = 0; k < forced; k++) {
        vector[active.members()[k]] = start[k];
      }
      for (int c = 0; c < image.length; c++) {
        lambda =
            Math.abs(image[c]) > lambda * waiting[c] ? Math.abs(image[c]) / waiting[c] : lambda;
      }
      Direction best = new Direction(vector.clone(), image.clone(), hessian.column());
      double least = residualSquare();
      double most =
          Math.min(mostColumns(model.loss.observations.count() - taken), MAX_SHARE * rows);
      for (int knot = 0, idle = 0; lambda > 0 && idle < PATIENCE && knot < 4 * most; knot++) {
        int used = active.size() - forced;
        if (used > most) {
          break;
        }
        if (!advance()) {
          return Optional.empty();
        }
        double gcv = residualSquare() / Math.pow(1 - used / rows, 2);
        idle = gcv < least ? 0 : idle + 1;
        if (gcv < least) {
          least = gcv;
          System.arraycopy(vector, 0, best.vector(), 0, vector.length);
          System.arraycopy(image, 0, best.image(), 0, image.length);
        }
      }
      return Optional.of(best);
    }

    /** mᵀGm, with m scaled so that cᵀm = 1. */
    private double residualSquare() {
      double sum = 0;
      for (int c : active.members()) {
        sum += vector[c] * image[c];
      }
      return sum / Math.pow(contrast.dot(vector), 2);
    }

    private void combine(double[] amounts, double[] result) {
      algebra.times(columns.toArray(double[][]::new), amounts, result);
    }

    /** Lowers λ to the next knot. False if the contrast proves not to be identified. */
    private boolean advance() {
      int[] members = active.members();
      double[] velocity = active.solve(Vectors.select(signs, members));
      combine(velocity, change);
      double step = lambda;
      int entering = -1;
      int leaving = -1;
      for (int c = 0; c < image.length; c++) {
        // Few coefficients would pass their bound within the step so far, and only those cost a
        // division.
        double reached = image[c] + step * change[c];
        if (Math.abs(reached) > (lambda - step) * waiting[c]) {
          double side = Math.signum(reached);
          double when = (lambda * waiting[c] - side * image[c]) / (waiting[c] + side * change[c]);
          if (when < step && (c != left || when > 1e-9 * lambda)) {
            step = Math.max(0, when);
            entering = c;
          }
        }
      }
      for (int k = 0; k < members.length; k++) {
        if (signs[members[k]] * velocity[k] < 0 && -vector[members[k]] / velocity[k] < step) {
          step = Math.max(0, -vector[members[k]] / velocity[k]);
          leaving = k;
        }
      }
      for (int k = 0; k < members.length; k++) {
        vector[members[k]] += step * velocity[k];
      }
      algebra.addScaled(step, change, image);
      lambda -= step;
      left = leaving < 0 ? -1 : members[leaving];
      if (leaving >= 0) {
        vector[left] = 0;
        signs[left] = 0;
        waiting[left] = norms[left];
        active.remove(leaving);
        columns.remove(leaving);
        return true;
      }
      return entering < 0 || enter(entering, -Math.signum(image[entering]));
    }

    /**
     * A column that the active ones span stays out. False if trading it for them changes the
     * contrast, which is then not identified.
     */
    private boolean enter(int coefficient, double sign) {
      double[] column = hessian.column().apply(coefficient);
      double[] products = Vectors.select(column, active.members());
      waiting[coefficient] = Double.NaN;
      if (active.add(coefficient, products, column[coefficient])) {
        columns.add(column);
        signs[coefficient] = sign == 0 ? 0 : sign * norms[coefficient];
        return true;
      }
      double traded = algebra.dot(active.solve(products), contrast.on(active.members()));
      return Math.abs(traded - contrast.weight(coefficient)) <= TOLERANCE;
    }
  }
}
