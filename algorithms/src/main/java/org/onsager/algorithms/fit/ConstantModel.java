package org.onsager.algorithms.fit;

import org.onsager.algorithms.joint.SharedSlopes;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Classes;

/** The model with no inputs: a constant for each output, to which a row's offset is added. */
public final class ConstantModel {
  private static final int MAX_STEPS = 200;

  /** A sum of slopes is zero once it is this small beside its terms. */
  private static final double CANCELLED = 1e-12;

  private ConstantModel() {}

  /**
   * The constants of least loss on these rows. Under a joint loss they are the logarithms of the
   * classes' shares, the targets' means, for survival 0, or the thresholds of ordered classes.
   */
  public static double[] of(Criterion criterion, Samples rows) {
    if (criterion.loss() instanceof SharedSlopes shared) {
      return shared.best(rows.asResponses(), rows.normalized().offsets());
    }
    return Vectors.of(criterion.outputs(rows), output -> of(criterion, rows, output));
  }

  private static double of(Criterion criterion, Samples rows, int output) {
    double[] weights = rows.weights();
    if (criterion.joint().isEmpty()) {
      return best(
          (Loss) criterion.loss(),
          criterion instanceof Criterion.AgainstRest
              ? Classes.signs(rows.labels(), output)
              : rows.labels(),
          weights,
          rows.offsets());
    }
    double[] responses = rows.responses()[output];
    return switch (criterion.joint().orElseThrow().response()) {
      case CLASSES -> Math.log(Math.max(mean(responses, weights), Double.MIN_NORMAL));
      case QUANTITIES -> mean(responses, weights) - mean(rows.offsets(), weights);
      case SURVIVAL, ORDERED -> 0;
    };
  }

  /** Under weights in any unit. */
  public static double mean(double[] values, double[] weights) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += weights[i] * values[i];
    }
    return sum / Vectors.sum(weights);
  }

  /** The constant of least loss, to full precision. */
  public static double best(Loss loss, double[] labels, double[] weights, double[] offsets) {
    double mean = mean(labels, weights);
    boolean binary = loss.labels() == LabelDomain.BINARY;
    if (binary && Vectors.largest(offsets) == 0) {
      return root(loss, new double[] {-1, 1}, new double[] {1 - mean, 1 + mean}, new double[2], 0);
    }
    // For a likelihood with no offsets this is already the answer.
    double start = binary || !loss.labels().contains(mean) ? 0 : loss.bestPrediction(mean);
    return root(
        loss,
        labels,
        weights,
        offsets,
        (Double.isFinite(start) ? start : 0) - mean(offsets, weights));
  }

  /** Where the total slope changes sign: by Newton's steps inside a bracket, or else bisection. */
  private static double root(
      Loss loss, double[] labels, double[] weights, double[] offsets, double start) {
    Loss.Derivatives smooth = loss.derivatives().orElse(null);
    double reach = loss.hasIdentityLink() ? Math.max(Vectors.largest(labels), 1e-300) : 1;
    double resolution = Math.ulp(reach);
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    double constant = start;
    for (int step = 0; step < MAX_STEPS && high - low > resolution; step++) {
      double slope = 0;
      double size = 0;
      double curvature = 0;
      for (int i = 0; i < labels.length; i++) {
        if (weights[i] > 0) {
          double link = constant + offsets[i];
          double term =
              smooth == null ? loss.subgradient(link, labels[i]) : smooth.first(link, labels[i]);
          slope += weights[i] * term;
          size += weights[i] * Math.abs(term);
          curvature += smooth == null ? 0 : weights[i] * smooth.second(link, labels[i]);
        }
      }
      if (Double.isFinite(size) && Math.abs(slope) <= CANCELLED * size) {
        break;
      }
      low = slope > 0 ? low : constant;
      high = slope > 0 ? constant : high;
      double next = constant - slope / curvature;
      if (next != constant && !(next > low && next < high && Math.abs(next - constant) <= reach)) {
        next =
            Double.isFinite(high - low)
                ? low / 2 + high / 2
                : constant - Math.copySign(reach, slope);
        reach *= 2;
      }
      if (next == constant) {
        break;
      }
      constant = next;
    }
    return constant;
  }
}
