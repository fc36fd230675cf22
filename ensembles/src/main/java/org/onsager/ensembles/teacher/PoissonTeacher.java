package org.onsager.ensembles.teacher;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.numerics.GaussLegendre;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Teacher;

/** y is a Poisson count with mean e^z₀. */
public final class PoissonTeacher implements Teacher {
  private static final String NAME = "poisson";

  /** Beyond this variance of z₀, every average is ruled by counts too rare to observe. */
  private static final double MAX_VARIANCE = 10;

  /**
   * Around this count a smooth window hands the sum over counts to an integral, which equals it.
   */
  private static final double HANDOVER = 14;

  private static final double HANDOVER_WIDTH = 2;
  private static final int LAST_COUNT = 24;

  /** The teacher that {@code poisson} names. */
  public PoissonTeacher() {}

  @Override
  public LabelDomain labels() {
    return LabelDomain.NON_NEGATIVE;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    double mean = Math.exp(truth);
    // The sampler's limit; a count that large is normal to five digits.
    return mean > 1e9
        ? Math.rint(mean + Math.sqrt(mean) * random.nextGaussian())
        : PoissonSampler.of(random::nextLong, Math.max(mean, Double.MIN_NORMAL)).sample();
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    if (truthVariance > MAX_VARIANCE) {
      throw InvalidInputException.of(
          "The teacher 'poisson' needs true predictions with a variance of at most %s, and here it"
              + " is %s. Lower the prior's variance, or choose another ensemble.",
          Numbers.exact(MAX_VARIANCE), Numbers.rounded(truthVariance, 3));
    }
    List<Outcome> outcomes = new ArrayList<>();
    for (int count = 0; count <= LAST_COUNT; count++) {
      outcomes.add(new PoissonCount(count, 1 - integratedShare(count)));
    }
    // The mean of y² comes from z₀ near twice its variance.
    double deviation = Math.sqrt(truthVariance);
    double end = Math.max(Math.log(2.0 * LAST_COUNT), 2 * truthVariance + 7 * deviation);
    double from = Math.log(4);
    for (double width = 0.7;
        from < end;
        width = from < Math.log(LAST_COUNT) ? width : Math.max(1, 3 * deviation)) {
      for (int k = 0; k < GaussLegendre.POINTS; k++) {
        double count = Math.exp(from + width * GaussLegendre.node(k));
        outcomes.add(
            new PoissonCount(
                count, width * GaussLegendre.weight(k) * count * integratedShare(count)));
      }
      from += width;
    }
    return outcomes;
  }

  @Override
  public Optional<DoubleFunction<Outcome>> outcomeOfLabel() {
    return Optional.of(count -> new PoissonCount(count, 1));
  }

  @Override
  public Optional<DoubleBinaryOperator> meanLabel() {
    return Optional.of((mean, variance) -> Math.exp(mean + variance / 2));
  }

  private static double integratedShare(double count) {
    return Erfc.value((HANDOVER - count) / HANDOVER_WIDTH) / 2;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code poisson}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "Counts whose mean is the exponential of the true prediction",
          PoissonTeacher::new);
    }
  }
}
