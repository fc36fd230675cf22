package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Spectrum;

/**
 * Normal rows whose covariance has the eigenvalues ω/N, in the basis of its eigenvectors: column j
 * has independent entries N(0, ωⱼ/N), and ω has the mean 1. The signal may be aligned with them, by
 * a source condition.
 */
final class CorrelatedEnsemble implements Ensemble {
  private static final String NAME = "correlated";
  private static final Parameter<Double> CONDITION =
      Parameter.number(
          "condition", "the ratio over which the variances are log-uniform", Range.closed(1, 1e12));
  private static final Parameter<MatrixFile> FILE =
      Parameter.matrix("file", "in place of that, rows whose covariance to take");
  private static final Parameter<Boolean> STANDARDIZE =
      Parameter.choice(
              "standardize",
              "whether to scale the file's columns first, as fit does",
              List.of(true, false))
          .withDefault(false);
  private static final Parameter<List<Double>> VARIANCES =
      Parameter.numbers(
          "variances", "in place of those, equally likely variances", Range.NON_NEGATIVE);

  private static final Parameter<Double> DECAY =
      Parameter.number(
          "decay",
          "with 'condition', a power law: the variance of rank i falls as 1/i^decay",
          Range.closed(0.25, 100));
  private static final Parameter<Double> SOURCE =
      Parameter.number(
          "source",
          "the smoothness s: a true coefficient scales as its column's variance to the power s",
          Range.closed(-2, 4));
  private static final Parameter<Double> LOG_SOURCE =
      Parameter.number(
          "log-source",
          "in place of that, b: a column's part of the truth scales as 1/(1 + log(top/variance))^b",
          Range.closed(0, 4));

  /** A smaller share of the largest variance is zero but for rounding. */
  private static final double NO_VARIANCE = 1e-13;

  private final Ensemble white = new GaussianEnsemble();
  private final ColumnVariances variances;
  private final Spec spec;
  private final Spec standalone;

  private CorrelatedEnsemble(ColumnVariances variances, Spec spec, Spec standalone) {
    this.variances = variances;
    this.spec = spec;
    this.standalone = standalone;
  }

  private static CorrelatedEnsemble ofCondition(double condition, Optional<Double> decay) {
    Spec plain = Spec.of(NAME).with(CONDITION, condition);
    Spec spec = decay.map(power -> plain.with(DECAY, power)).orElse(plain);
    return new CorrelatedEnsemble(
        decay
            .map(power -> ColumnVariances.ofPowerLaw(condition, power))
            .orElseGet(() -> ColumnVariances.ofQuantile(share -> Math.pow(condition, share))),
        spec,
        spec);
  }

  /** τ ∝ ω^(2s): the signal is Σˢ times a vector that follows the prior. */
  private CorrelatedEnsemble withSource(double smoothness) {
    return aligned(SOURCE, smoothness, smoothness < 0, share -> Math.pow(share, 2 * smoothness));
  }

  private CorrelatedEnsemble withLogSource(double power) {
    return aligned(
        LOG_SOURCE, power, true, share -> Math.pow(1 - Math.log(share), -2 * power) / share);
  }

  /** The shape of τ is a function of ω over the largest ω. */
  private CorrelatedEnsemble aligned(
      Parameter<Double> parameter, double value, boolean unbounded, DoubleUnaryOperator shape) {
    double highest = variances.highest();
    if (unbounded
        && variances.rule().stream().anyMatch(node -> node.variance() < NO_VARIANCE * highest)) {
      throw InvalidInputException.of(
          "Some variances are zero, and %s=%s would give them infinite coefficients. Leave those"
              + " out, or take a 'source' of 0 or more.",
          parameter.name(), Numbers.exact(value));
    }
    return new CorrelatedEnsemble(
        variances.aligned(variance -> shape.applyAsDouble(variance / highest)),
        spec.with(parameter, value),
        standalone.with(parameter, value));
  }

  private static CorrelatedEnsemble ofVariances(double[] values, Optional<Spec> source) {
    Spec listed = Spec.of(NAME).with(VARIANCES, Arrays.stream(values).boxed().toList());
    return new CorrelatedEnsemble(ColumnVariances.ofAtoms(values), source.orElse(listed), listed);
  }

  /** The eigenvalues of the covariance, up to a factor. A wide matrix leaves most of them zero. */
  private static double[] eigenvalues(Matrix matrix, boolean standardize, LinearAlgebra algebra) {
    ColumnMoments[] moments =
        ColumnMoments.of(matrix, Vectors.filled(matrix.rows(), 1.0 / matrix.rows()), algebra);
    Matrix centred =
        matrix.standardized(
            Vectors.of(moments.length, j -> moments[j].mean()),
            Vectors.of(
                moments.length,
                j -> standardize && !moments[j].constant() ? moments[j].deviation() : 1),
            algebra);
    double[] values = EmpiricalEnsemble.singularValues(centred, algebra);
    return Arrays.copyOf(Vectors.product(values, values), matrix.columns());
  }

  @Override
  public Optional<ColumnVariances> columnVariances() {
    return Optional.of(variances);
  }

  @Override
  public Spectrum spectrum(double alpha) {
    return white.spectrum(alpha);
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    return draw(variances, rows, columns, random);
  }

  static Matrix draw(ColumnVariances variances, int rows, int columns, RandomGenerator random) {
    return DenseMatrix.wrapColumns(
        rows,
        Arrays.stream(variances.ofColumns(columns))
            .mapToObj(
                variance ->
                    Vectors.scaled(Math.sqrt(variance / columns), Vectors.gaussian(rows, random)))
            .toArray(double[][]::new));
  }

  @Override
  public boolean isRotationallyInvariant() {
    return true;
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public Spec standaloneSpec() {
    return standalone;
  }

  @Override
  public String toString() {
    return spec.toString();
  }

  /** Registers {@code correlated}. */
  public static final class Factory extends Provider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND,
          NAME,
          "Normal rows with a given covariance, in training and in testing",
          CONDITION,
          FILE,
          STANDARDIZE,
          VARIANCES,
          DECAY,
          SOURCE,
          LOG_SOURCE);
    }

    @Override
    public List<Spec> examples(Context context) {
      return List.of(Spec.of(NAME).with(CONDITION, 10.0));
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
      CorrelatedEnsemble even = columns(parameters, context);
      if (parameters.find(SOURCE).isPresent() && parameters.find(LOG_SOURCE).isPresent()) {
        throw new InvalidInputException("Give 'source' or 'log-source', not both.");
      }
      return parameters
          .find(SOURCE)
          .map(even::withSource)
          .or(() -> parameters.find(LOG_SOURCE).map(even::withLogSource))
          .orElse(even);
    }

    private static CorrelatedEnsemble columns(Parameters parameters, Context context) {
      if (parameters.find(DECAY).isPresent() && parameters.find(CONDITION).isEmpty()) {
        throw new InvalidInputException(
            "'decay' goes with 'condition', the ratio at which the power law ends.");
      }
      if (Stream.<Parameter<?>>of(CONDITION, FILE, VARIANCES)
              .filter(each -> parameters.find(each).isPresent())
              .count()
          != 1) {
        throw new InvalidInputException("Give one of 'condition', 'file' and 'variances'.");
      }
      boolean standardize = parameters.get(STANDARDIZE);
      if (parameters.find(FILE).isPresent()) {
        MatrixFile file = parameters.get(FILE);
        return ofVariances(
            eigenvalues(context.read(file), standardize, context.algebra()),
            Optional.of(Spec.of(NAME).with(FILE, file).with(STANDARDIZE, standardize)));
      }
      if (standardize) {
        throw new InvalidInputException(
            "'standardize' scales the columns of a 'file'. Leave it out.");
      }
      return parameters
          .find(VARIANCES)
          .map(
              list ->
                  ofVariances(list.stream().mapToDouble(each -> each).toArray(), Optional.empty()))
          .orElseGet(() -> ofCondition(parameters.get(CONDITION), parameters.find(DECAY)));
    }
  }
}
