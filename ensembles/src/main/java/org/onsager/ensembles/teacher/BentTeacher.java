package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Teacher;

/** y = |z₀| or max(0, z₀), plus normal noise: a line that bends at 0. */
public final class BentTeacher implements Teacher {
  private static final String MODULUS = "modulus";
  private static final String RELU = "relu";
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of the noise", Range.NON_NEGATIVE)
          .withDefault(0.0);

  private final String name;
  private final double variance;

  /** Below 0, and above it. */
  private final List<Piece> pieces;

  private BentTeacher(String name, double slopeBelowZero, double variance) {
    this.name = name;
    this.variance = VARIANCE.check(variance);
    List<Outcome> signs = NoisySign.both(List.of(new Component(1, 0, 0)), 0);
    this.pieces =
        List.of(
            new Piece(signs.get(0), slopeBelowZero, variance),
            new Piece(signs.get(1), 1, variance));
  }

  /** y = |z₀| + noise of this variance, which is real phase retrieval. */
  public static BentTeacher modulus(double variance) {
    return new BentTeacher(MODULUS, -1, variance);
  }

  /** y = max(0, z₀) + noise of this variance. */
  public static BentTeacher relu(double variance) {
    return new BentTeacher(RELU, 0, variance);
  }

  @Override
  public LabelDomain labels() {
    return variance == 0 ? LabelDomain.NON_NEGATIVE : LabelDomain.REAL;
  }

  @Override
  public double draw(double truth, RandomGenerator random) {
    return Math.abs(pieces.get(truth < 0 ? 0 : 1).slope() * truth)
        + Math.sqrt(variance) * random.nextGaussian();
  }

  @Override
  public List<Outcome> outcomes(double truthVariance) {
    return BentLabel.all(pieces, variance, truthVariance);
  }

  @Override
  public List<Piece> pieces() {
    return pieces;
  }

  @Override
  public Optional<DoubleFunction<Outcome>> outcomeOfLabel() {
    return Optional.of(label -> new BentLabel(label, 1, pieces, variance));
  }

  @Override
  public Optional<DoubleBinaryOperator> meanLabel() {
    return Optional.of(
        (mean, spread) -> {
          double sum = 0;
          for (Piece piece : pieces) {
            Evidence inside = piece.region().given(mean, spread);
            sum += inside.probability() * piece.slope() * inside.mean();
          }
          return sum;
        });
  }

  @Override
  public Spec spec() {
    return Spec.of(name).with(VARIANCE, variance);
  }

  /** Registers {@code modulus}. */
  public static final class ModulusFactory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public ModulusFactory() {
      super(
          Teacher.KIND,
          MODULUS,
          "The absolute value of the true prediction, with optional noise: phase retrieval",
          (parameters, context) -> modulus(parameters.get(VARIANCE)),
          VARIANCE);
    }
  }

  /** Registers {@code relu}. */
  public static final class ReluFactory extends SimpleProvider<Teacher> {
    /** Called by the service loader. */
    public ReluFactory() {
      super(
          Teacher.KIND,
          RELU,
          "The positive part of the true prediction, with optional noise",
          (parameters, context) -> relu(parameters.get(VARIANCE)),
          VARIANCE);
    }
  }
}
