package org.onsager.ensembles.matrix;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;

/** Singular values uniform on [low, high], by default [(1 − α)², (1 + α)²]. Not normalised. */
public final class SquaredUniformEnsemble extends InvariantEnsemble {
  private static final String NAME = "squared-uniform";
  private static final Parameter<Double> LOW =
      Parameter.number("low", "the least singular value, or else (1-alpha)^2", Range.NON_NEGATIVE);
  private static final Parameter<Double> HIGH =
      Parameter.number("high", "the largest singular value, or else (1+alpha)^2", Range.POSITIVE);

  private final Optional<Double> low;
  private final Optional<Double> high;

  /** With the ends that depend on α. */
  public SquaredUniformEnsemble() {
    this(Optional.empty(), Optional.empty());
  }

  /** Fixes both ends of the singular values, whatever α is. */
  public SquaredUniformEnsemble(double low, double high) {
    this(Optional.of(LOW.check(low)), Optional.of(HIGH.check(high)));
  }

  private SquaredUniformEnsemble(Optional<Double> low, Optional<Double> high) {
    if (low.isPresent() && high.isPresent() && low.get() > high.get()) {
      throw new InvalidInputException("'low' must not exceed 'high'.");
    }
    this.low = low;
    this.high = high;
  }

  @Override
  protected DoubleUnaryOperator singularQuantile(double alpha) {
    double from = low.orElse((1 - alpha) * (1 - alpha));
    double to = high.orElse((1 + alpha) * (1 + alpha));
    if (from > to) {
      throw InvalidInputException.of(
          "At alpha = %s the ensemble '%s' has low = %s above high = %s. Give both.",
          Numbers.rounded(alpha, 6), spec(), Numbers.rounded(from, 6), Numbers.rounded(to, 6));
    }
    return share -> from + share * (to - from);
  }

  @Override
  public Spec spec() {
    Spec withLow = low.map(value -> Spec.of(NAME).with(LOW, value)).orElse(Spec.of(NAME));
    return high.map(value -> withLow.with(HIGH, value)).orElse(withLow);
  }

  /** Registers {@code squared-uniform}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND,
          NAME,
          "Uniformly distributed singular values",
          (parameters, context) ->
              new SquaredUniformEnsemble(parameters.find(LOW), parameters.find(HIGH)),
          LOW,
          HIGH);
    }
  }
}
