package org.onsager.ensembles.teacher;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** A node of the rule that sums over y = z₀ + normal noise of some variance. */
record NoisyLabel(double label, double weight, double noise) implements Teacher.Outcome {
  /** Labels are summed by the trapezium rule, at this spacing in standard deviations. */
  private static final double SPACING = 0.125;

  private static final int NODES_PER_SIDE = 64;

  /** A rule for each of the noise's centred components. */
  static List<Teacher.Outcome> all(List<Component> mixture, double truthVariance) {
    List<Teacher.Outcome> outcomes = new ArrayList<>();
    for (Component noise : mixture) {
      double spacing = SPACING * Math.sqrt(truthVariance + noise.variance());
      for (int k = -NODES_PER_SIDE; k <= NODES_PER_SIDE && noise.weight() > 0; k++) {
        outcomes.add(new NoisyLabel(k * spacing, noise.weight() * spacing, noise.variance()));
      }
    }
    return outcomes;
  }

  @Override
  public Teacher.Evidence given(double mean, double variance) {
    double total = variance + noise;
    double gap = label - mean;
    return new Teacher.Evidence(
        weight * Math.exp(-gap * gap / (2 * total)) / Math.sqrt(2 * Math.PI * total),
        mean + gap * variance / total,
        variance * noise / total);
  }
}
