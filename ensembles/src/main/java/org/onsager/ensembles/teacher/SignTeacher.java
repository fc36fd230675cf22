package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** y = sign(z₀ + normal noise), then flipped with probability {@code flip}. */
public final class SignTeacher implements Teacher {
  private static final String NAME = "sign";
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of the noise before the sign", Range.NON_NEGATIVE)
          .withDefault(0.0);
  private static final Parameter<Double> FLIP =
      Parameter.number("flip", "the chance that a label is flipped", Range.closed(0, 0.5))
          .withDefault(0.0);

  private final double variance;
  private final double flip;

  /** Takes the variance of the noise before the sign, and a chance of flipping of at most ½. */
  public SignTeacher(double variance, double flip) {
    this.variance = VARIANCE.check(variance);
    this.flip = FLIP.check(flip);
  }

  @Override
  public LabelDomain labels() {
    return LabelDomain.BINARY;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    double sign = truth + Math.sqrt(variance) * random.nextGaussian() >= 0 ? 1 : -1;
    return random.nextDouble() < flip ? -sign : sign;
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return NoisySign.both(List.of(new Component(1, 0, variance)), flip);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(VARIANCE, variance).with(FLIP, flip);
  }

  /** Registers {@code sign}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "The sign of the true prediction, with optional noise and flips",
          (parameters, context) -> new SignTeacher(parameters.get(VARIANCE), parameters.get(FLIP)),
          VARIANCE,
          FLIP);
    }
  }
}
