package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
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
 * has independent entries N(0, ωⱼ/N), and ω has the mean 1.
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

  private final Ensemble white = new GaussianEnsemble();
  private final ColumnVariances variances;
  private final Spec spec;
  private final Spec standalone;

  private CorrelatedEnsemble(ColumnVariances variances, Spec spec, Spec standalone) {
    this.variances = variances;
    this.spec = spec;
    this.standalone = standalone;
  }

  private static Ensemble ofCondition(double condition) {
    Spec spec = Spec.of(NAME).with(CONDITION, condition);
    return new CorrelatedEnsemble(
        ColumnVariances.ofQuantile(share -> Math.pow(condition, share)), spec, spec);
  }

  private static Ensemble ofVariances(double[] values, Optional<Spec> source) {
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
          VARIANCES);
    }

    @Override
    public List<Spec> examples(Context context) {
      return List.of(Spec.of(NAME).with(CONDITION, 10.0));
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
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
          .orElseGet(() -> ofCondition(parameters.get(CONDITION)));
    }
  }
}
