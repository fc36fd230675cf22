package org.onsager.ensembles.teacher;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/**
 * P(y = 1) = 1/(1 + e^(−z₀)). That is the sign of z₀ plus logistic noise, and logistic noise is
 * normal noise whose deviation is twice a Kolmogorov variable, so every normal average has a closed
 * form.
 */
public final class LogisticTeacher implements Teacher {
  private static final String NAME = "logistic";
  private static final List<Component> NOISE = logisticNoise();

  /** The teacher that {@code logistic} names. */
  public LogisticTeacher() {}

  @Override
  public LabelDomain labels() {
    return LabelDomain.BINARY;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return random.nextDouble() * (1 + Math.exp(-truth)) < 1 ? 1 : -1;
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return NoisySign.both(NOISE, 0);
  }

  /**
   * The trapezium rule in log K, in which the density dies off doubly exponentially at both ends.
   */
  private static List<Component> logisticNoise() {
    double spacing = 0.125;
    List<Component> mixture = new ArrayList<>();
    for (int k = -13; k <= 12; k++) {
      double square = Math.exp(2 * k * spacing);
      double density = 0;
      for (int term = 1; term < 40; term++) {
        density +=
            (term % 2 == 1 ? 8.0 : -8.0)
                * term
                * term
                * square
                * Math.exp(-2.0 * term * term * square);
      }
      mixture.add(new Component(spacing * Math.max(0, density), 0, 4 * square));
    }
    return List.copyOf(mixture);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code logistic}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(Teacher.KIND, NAME, "Two classes with logistic probabilities", LogisticTeacher::new);
    }
  }
}
