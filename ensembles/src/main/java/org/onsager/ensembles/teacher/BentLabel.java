package org.onsager.ensembles.teacher;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.teacher.Teacher;

/** A node of the rule that sums over y = slope·z₀ + normal noise, with a slope for each piece. */
record BentLabel(double label, double weight, List<Teacher.Piece> pieces, double noise)
    implements Teacher.Outcome {
  /** The trapezium rule's spacing in t, where y = wide·asinh(narrow/wide·sinh t). */
  private static final double SPACING = 1.0 / 3;

  /** The rule reaches so many standard deviations. */
  private static final double REACH = 8;

  /** Without noise the nodes crowd towards 0 down to this share of z₀'s deviation. */
  private static final double FINEST = 1e-4;

  /**
   * The nodes are even far from 0 and crowd towards it, because a label says least of z₀'s sign
   * within a posterior deviation of 0, however small that is.
   */
  static List<Teacher.Outcome> all(List<Teacher.Piece> pieces, double noise, double truthVariance) {
    double deviation = Math.sqrt(truthVariance + noise);
    double wide = 1.5 * deviation;
    double narrow = 1.5 * (noise > 0 ? Math.sqrt(noise) : FINEST * deviation);
    List<Teacher.Outcome> outcomes = new ArrayList<>();
    if (noise == 0 && pieces.stream().anyMatch(piece -> piece.slope() == 0)) {
      outcomes.add(new BentLabel(0, 1, pieces, 0));
    }
    double label = 0;
    for (int k = noise > 0 ? -20 : 0; label < REACH * deviation; k++) {
      double t = (k + 0.5) * SPACING;
      double inner = narrow / wide * Math.sinh(t);
      double root = Math.hypot(1, inner);
      double size = Math.abs(inner);
      label = Math.copySign(wide * Math.log1p(size + size * size / (1 + root)), t);
      if (label > -REACH * Math.sqrt(noise)) {
        outcomes.add(new BentLabel(label, SPACING * narrow * Math.cosh(t) / root, pieces, noise));
      }
    }
    return outcomes;
  }

  /** The evidence of the two pieces, merged by the law of total variance. */
  @Override
  public Teacher.Evidence given(double mean, double variance) {
    Teacher.Evidence left = on(pieces.get(0), mean, variance);
    Teacher.Evidence right = on(pieces.get(1), mean, variance);
    double total = left.probability() + right.probability();
    if (total < 1e-250) {
      // Far in the tail the densities underflow, and the piece on the mean's side is the likelier.
      Teacher.Evidence nearer =
          mean > 0 || (label > 0 && pieces.get(0).slope() == 0) ? right : left;
      return new Teacher.Evidence(0, nearer.mean(), nearer.variance());
    }
    double onLeft = left.probability() / total;
    double onRight = right.probability() / total;
    double gap = right.mean() - left.mean();
    return new Teacher.Evidence(
        weight * total,
        onLeft * left.mean() + onRight * right.mean(),
        onLeft * left.variance() + onRight * right.variance() + onLeft * onRight * gap * gap);
  }

  private Teacher.Evidence on(Teacher.Piece piece, double mean, double variance) {
    double slope = piece.slope();
    if (noise == 0 && slope == 0) {
      return label == 0 ? piece.region().given(mean, variance) : new Teacher.Evidence(0, 0, 0);
    }
    double total = slope * slope * variance + noise;
    double gap = label - slope * mean;
    double density = Math.exp(-gap * gap / (2 * total)) / Math.sqrt(2 * Math.PI * total);
    if (noise == 0) {
      // At 0 a flat piece's atom outweighs any density.
      return new Teacher.Evidence(label > 0 ? density : 0, label / slope, 0);
    }
    double centre = mean + gap * slope * variance / total;
    double rest = variance * noise / total;
    Teacher.Evidence inside =
        density > 0 ? piece.region().given(centre, rest) : new Teacher.Evidence(0, centre, rest);
    return new Teacher.Evidence(density * inside.probability(), inside.mean(), inside.variance());
  }

  @Override
  public double[] jumps() {
    return pieces.stream()
        .mapToDouble(piece -> piece.slope() == 0 || label < 0 ? 0 : label / piece.slope())
        .distinct()
        .toArray();
  }

  @Override
  public double blur() {
    return Math.sqrt(noise);
  }
}
