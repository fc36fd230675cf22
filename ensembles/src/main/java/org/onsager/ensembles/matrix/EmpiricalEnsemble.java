package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;
import org.onsager.core.teacher.Spectrum;

/** The singular values of a given matrix, unscaled, between Haar rotations. It also fixes α. */
public final class EmpiricalEnsemble extends InvariantEnsemble {
  private static final String NAME = "empirical";
  private static final Parameter<MatrixFile> FILE =
      Parameter.matrix("file", "the matrix, with a row per sample");
  private static final Parameter<List<Double>> VALUES =
      Parameter.numbers("values", "in place of a file, the singular values", Range.NON_NEGATIVE);
  private static final Parameter<Double> ALPHA =
      Parameter.number("alpha", "with values, the rows per column", Range.POSITIVE);

  /** Eigenvalues of a Gram matrix below this share of the largest are rounding error. */
  private static final double RESOLUTION = 1e-15;

  private final double alpha;
  private final double[] values;
  private final Optional<MatrixFile> file;

  /** From all min(M, N) singular values of a matrix with M/N = α. */
  public EmpiricalEnsemble(double alpha, double[] singularValues) {
    this(alpha, singularValues, Optional.empty());
  }

  /** Takes the singular values and the shape of a matrix in memory. */
  public EmpiricalEnsemble(Matrix matrix, LinearAlgebra algebra) {
    this(matrix, algebra, Optional.empty());
  }

  private EmpiricalEnsemble(Matrix matrix, LinearAlgebra algebra, Optional<MatrixFile> file) {
    this((double) matrix.rows() / matrix.columns(), singularValues(matrix, algebra), file);
  }

  private EmpiricalEnsemble(double alpha, double[] singularValues, Optional<MatrixFile> file) {
    this.alpha = ALPHA.check(alpha);
    this.values = Arrays.stream(singularValues).sorted().toArray();
    this.file = file;
    if (!Range.POSITIVE.contains(Vectors.largest(values)) || values[0] < 0) {
      throw new InvalidInputException(
          "The singular values must be finite, not negative and not all zero.");
    }
  }

  /** All min(M, N) of them, with those that rounding alone explains as 0. */
  static double[] singularValues(Matrix matrix, LinearAlgebra algebra) {
    int count = Math.min(matrix.rows(), matrix.columns());
    Memory.require(
        24.0 * count * count,
        "The spectrum of a " + matrix.rows() + " × " + matrix.columns() + " matrix",
        "Use a random part of its rows and columns.");
    double[] ones = Vectors.filled(Math.max(matrix.rows(), matrix.columns()), 1);
    double[] eigenvalues =
        algebra.eigenvalues(
            count == matrix.columns() ? matrix.gram(ones, algebra) : matrix.rowGram(ones, algebra));
    double floor = RESOLUTION * Math.sqrt(count) * Vectors.largest(eigenvalues);
    return Vectors.of(count, k -> eigenvalues[k] > floor ? Math.sqrt(eigenvalues[k]) : 0);
  }

  @Override
  protected DoubleUnaryOperator singularQuantile(double ratio) {
    return share -> values[Math.min(values.length - 1, (int) (share * values.length))];
  }

  @Override
  public Spectrum spectrum(double ratio) {
    if (!(Math.abs(ratio - alpha) <= 1e-9 * alpha)) {
      throw InvalidInputException.of(
          "The matrix of the ensemble '%s' fixes alpha at %s, not %s. Leave alpha out.",
          NAME, Numbers.exact(alpha), Numbers.exact(ratio));
    }
    return Spectrum.ofAtoms(ratio, Vectors.product(values, values));
  }

  @Override
  public OptionalDouble fixedAlpha() {
    return OptionalDouble.of(alpha);
  }

  @Override
  public Spec spec() {
    return file.map(source -> Spec.of(NAME).with(FILE, source)).orElseGet(this::standaloneSpec);
  }

  @Override
  public Spec standaloneSpec() {
    return Spec.of(NAME).with(ALPHA, alpha).with(VALUES, Arrays.stream(values).boxed().toList());
  }

  /** Registers {@code empirical}. */
  public static final class Factory extends Provider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(Ensemble.KIND, NAME, "The spectrum of your own matrix", FILE, VALUES, ALPHA);
    }

    @Override
    public List<Spec> examples(Context context) {
      return List.of(Spec.of(NAME).with(ALPHA, 2.0).with(VALUES, List.of(0.5, 1.0, 3.0)));
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
      Optional<List<Double>> values = parameters.find(VALUES);
      if (values.isEmpty() && parameters.find(ALPHA).isEmpty()) {
        MatrixFile file = parameters.get(FILE);
        return new EmpiricalEnsemble(context.read(file), context.algebra(), Optional.of(file));
      }
      if (parameters.find(FILE).isPresent()) {
        throw new InvalidInputException("Give either 'file', or 'values' and 'alpha'.");
      }
      return new EmpiricalEnsemble(
          parameters.get(ALPHA),
          parameters.get(VALUES).stream().mapToDouble(Double::doubleValue).toArray());
    }
  }
}
