package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Teacher;

/**
 * Two classes as {@link Clusters}. Given a row, the label is then logistic in z₀ plus the classes'
 * log odds, which is what {@link #draw} and {@link #outcomes} describe.
 */
record MixtureTeacher(Clusters classes) implements Teacher {
  private static final String NAME = "mixture";
  private static final Parameter<Double> SHARE =
      Parameter.number("share", "the share of the class +1", Range.closed(1e-6, 1 - 1e-6))
          .withDefault(0.5);
  private static final Parameter<Boolean> INTERCEPT =
      Parameter.choice("intercept", "whether the student fits an intercept", List.of(true, false))
          .withDefault(true);

  @Override
  public Optional<Clusters> clusters() {
    return Optional.of(classes);
  }

  @Override
  public LabelDomain labels() {
    return LabelDomain.BINARY;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return new LogisticTeacher().draw(truth + classes.logOdds(), random);
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return new LogisticTeacher()
        .outcomes(truthVariance).stream()
            .<Outcome>map(outcome -> new Shifted(outcome, classes.logOdds()))
            .toList();
  }

  private record Shifted(Outcome outcome, double shift) implements Outcome {
    @Override
    public double label() {
      return outcome.label();
    }

    @Override
    public Evidence given(double mean, double variance) {
      Evidence given = outcome.given(mean + shift, variance);
      return new Evidence(given.probability(), given.mean() - shift, given.variance());
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(SHARE, classes.share()).with(INTERCEPT, classes.intercept());
  }

  /** Registers {@code mixture}. */
  public static final class Factory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Teacher.KIND,
          NAME,
          "Two classes as two normal clusters",
          (parameters, context) ->
              new MixtureTeacher(new Clusters(parameters.get(SHARE), parameters.get(INTERCEPT))),
          SHARE,
          INTERCEPT);
    }
  }
}
