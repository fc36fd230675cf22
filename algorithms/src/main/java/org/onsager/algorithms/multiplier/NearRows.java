package org.onsager.algorithms.multiplier;

import java.util.Arrays;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/**
 * The rows that a round works on. Any other is so far inside a straight piece of the loss's
 * envelope that its slope should not change, and all of those together are one linear term.
 */
final class NearRows {
  private final Problem whole;
  private final double step;
  private final double[] multipliers;
  private final int[] near;

  /** 0 for the near rows. */
  private final double[] farSlopes;

  private final double farNorm;
  private final Problem problem;
  private final double[] pull;

  /**
   * Keeps the rows whose slope changes within a radius of their predictions, or all if those are
   * most.
   */
  NearRows(
      Problem whole,
      double step,
      double[] multipliers,
      double[] predictions,
      double radius,
      LinearAlgebra algebra) {
    this.whole = whole;
    this.step = step;
    this.multipliers = multipliers;
    this.farSlopes = new double[whole.rows()];
    int[] found = new int[whole.rows()];
    int count = 0;
    for (int i = 0; i < found.length && Double.isFinite(radius); i++) {
      double slope = slope(i, predictions[i] - radius);
      if (slope == slope(i, predictions[i] + radius)) {
        farSlopes[i] = slope;
      } else {
        found[count++] = i;
      }
    }
    if (count == 0 || 3 * count > 2 * found.length) {
      Arrays.fill(farSlopes, 0);
      Arrays.setAll(found, i -> i);
      this.near = found;
      this.problem = whole;
      this.pull = new double[whole.columns()];
    } else {
      this.near = Arrays.copyOf(found, count);
      this.problem =
          new Problem(
              whole.design().toMatrix(algebra).selectRows(near),
              Vectors.select(whole.labels(), near),
              Vectors.select(whole.weights(), near),
              Vectors.select(whole.offsets(), near),
              whole.loss(),
              whole.penalty(),
              whole.start());
      this.pull = whole.gradient(farSlopes, algebra);
    }
    this.farNorm = Vectors.norm(farSlopes, whole.weights());
  }

  private double slope(int row, double prediction) {
    Loss loss = whole.loss();
    return loss.slopeAtProx(prediction + step * multipliers[row], step, whole.labels()[row]);
  }

  /** The problem on these rows alone. */
  Problem problem() {
    return problem;
  }

  Term envelope() {
    return Term.lossEnvelope(problem, step, Vectors.select(multipliers, near));
  }

  /** The gradient of the other rows. */
  double[] pull() {
    return pull;
  }

  /** Every row's slope, given those of the near ones. */
  double[] slopes(double[] nearSlopes) {
    return Vectors.put(nearSlopes, near, farSlopes.clone());
  }

  /** The weighted norm of those {@link #slopes}. */
  double norm(double[] nearSlopes) {
    double own = Vectors.norm(nearSlopes, problem.weights());
    return Math.sqrt(farNorm * farNorm + own * own);
  }

  /** How many far rows have changed their slope after all, as a share of the near ones. */
  double strays(double[] before, double[] after, double radius) {
    int count = 0;
    for (int i = 0, k = 0; i < after.length; i++) {
      if (k < near.length && near[k] == i) {
        k++;
      } else if (!(Math.abs(after[i] - before[i]) <= radius)
          && slope(i, after[i]) != farSlopes[i]) {
        count++;
      }
    }
    return (double) count / near.length;
  }
}
