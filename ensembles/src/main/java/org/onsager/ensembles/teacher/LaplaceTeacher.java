package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** y = z₀ + Laplace noise, which is normal noise with an exponentially distributed variance. */
final class LaplaceTeacher implements Teacher {
  private static final String NAME = "laplace";
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of the noise", Range.POSITIVE).withDefault(1.0);

  private final double variance;
  private final List<Component> noise;

  private LaplaceTeacher(double variance) {
    this.variance = variance;
    this.noise = GammaMixture.of(1, 1, variance);
  }

  @Override
  public LabelDomain labels() {
    return LabelDomain.REAL;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return truth + Math.sqrt(variance * random.nextExponential()) * random.nextGaussian();
  }

  @Override
  public Optional<List<Component>> additiveNoise() {
    return Optional.of(noise);
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return NoisyLabel.all(noise, truthVariance);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(VARIANCE, variance);
  }

  /** Registers {@code laplace}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "The true prediction plus Laplace noise",
          (parameters, context) -> new LaplaceTeacher(parameters.get(VARIANCE)),
          VARIANCE);
    }
  }
}
