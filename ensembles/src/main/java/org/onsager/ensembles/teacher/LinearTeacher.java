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

/** y = z₀ + normal noise. A share {@code outliers} of the rows has the other variance. */
public final class LinearTeacher implements Teacher {
  private static final String NAME = "linear";
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of the noise", Range.NON_NEGATIVE)
          .withDefault(0.0);
  private static final Parameter<Double> OUTLIERS =
      Parameter.number("outliers", "the share of rows with the other variance", Range.closed(0, 1))
          .withDefault(0.0);
  private static final Parameter<Double> OUTLIER_VARIANCE =
      Parameter.number("outlier-variance", "the variance of their noise", Range.NON_NEGATIVE)
          .withDefault(0.0);

  private final double variance;
  private final double outliers;
  private final double outlierVariance;

  /**
   * Takes the usual noise variance, the share of outlying rows, and the noise variance of those.
   */
  public LinearTeacher(double variance, double outliers, double outlierVariance) {
    this.variance = VARIANCE.check(variance);
    this.outliers = OUTLIERS.check(outliers);
    this.outlierVariance = OUTLIER_VARIANCE.check(outlierVariance);
  }

  @Override
  public LabelDomain labels() {
    return LabelDomain.REAL;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return truth + Component.draw(noise(), random);
  }

  @Override
  public Optional<List<Component>> additiveNoise() {
    return Optional.of(noise());
  }

  private List<Component> noise() {
    return List.of(
        new Component(1 - outliers, 0, variance), new Component(outliers, 0, outlierVariance));
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return NoisyLabel.all(noise(), truthVariance);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME)
        .with(VARIANCE, variance)
        .with(OUTLIERS, outliers)
        .with(OUTLIER_VARIANCE, outlierVariance);
  }

  /** Registers {@code linear}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "The true prediction plus normal noise, with optional outliers",
          (parameters, context) ->
              new LinearTeacher(
                  parameters.get(VARIANCE),
                  parameters.get(OUTLIERS),
                  parameters.get(OUTLIER_VARIANCE)),
          VARIANCE,
          OUTLIERS,
          OUTLIER_VARIANCE);
    }
  }
}
