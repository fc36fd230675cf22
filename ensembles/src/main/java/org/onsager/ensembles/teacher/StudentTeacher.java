package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.TSampler;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** y = z₀ + Student's t noise, which is normal noise with a gamma-distributed precision. */
final class StudentTeacher implements Teacher {
  private static final String NAME = "student";
  private static final Parameter<Double> DF =
      Parameter.number(
          "df",
          "the degrees of freedom; up to 2 the test error is infinite",
          new Range(2, false, 1e6, true));
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of the noise", Range.POSITIVE).withDefault(1.0);

  private final double df;
  private final double variance;
  private final double squaredScale;
  private final List<Component> noise;

  private StudentTeacher(double df, double variance) {
    this.df = df;
    this.variance = variance;
    this.squaredScale = variance * (df - 2) / df;
    this.noise = GammaMixture.of(df / 2, -1, squaredScale);
  }

  @Override
  public LabelDomain labels() {
    return LabelDomain.REAL;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return truth + Math.sqrt(squaredScale) * TSampler.of(random::nextLong, df).sample();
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
    return Spec.of(NAME).with(DF, df).with(VARIANCE, variance);
  }

  /** Registers {@code student}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "The true prediction plus Student's t noise",
          (parameters, context) -> new StudentTeacher(parameters.get(DF), parameters.get(VARIANCE)),
          DF,
          VARIANCE);
    }
  }
}
