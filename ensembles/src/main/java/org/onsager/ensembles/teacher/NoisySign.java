package org.onsager.ensembles.teacher;

import java.util.List;
import org.apache.commons.numbers.gamma.Erfc;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/**
 * The event that sign(z₀ + noise), flipped with some chance, is the label; the noise is a mixture
 * of centred normals.
 */
record NoisySign(double label, List<Component> noise, double flip) implements Teacher.Outcome {
  private static final double NORMALIZER = 1 / Math.sqrt(2 * Math.PI);

  static List<Teacher.Outcome> both(List<Component> noise, double flip) {
    return List.of(new NoisySign(-1, noise, flip), new NoisySign(1, noise, flip));
  }

  /** The moments follow from the probability's first two derivatives in the mean. */
  @Override
  public Teacher.Evidence given(double mean, double variance) {
    double probability = flip;
    double first = 0;
    double second = 0;
    for (Component part : noise) {
      double spread = Math.sqrt(variance + part.variance());
      double margin = label * mean / spread;
      double weight = (1 - 2 * flip) * part.weight();
      double density = weight * NORMALIZER * Math.exp(-margin * margin / 2) / spread;
      probability += weight * Erfc.value(-margin / Math.sqrt(2)) / 2;
      first += label * density;
      second -= density * margin / spread;
    }
    if (probability < 1e-250) {
      return new Teacher.Evidence(0, mean, variance);
    }
    double shift = variance * first / probability;
    return new Teacher.Evidence(
        probability,
        mean + shift,
        Math.max(0, variance + variance * variance * second / probability - shift * shift));
  }

  @Override
  public double[] jumps() {
    return new double[] {0};
  }
}
