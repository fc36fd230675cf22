package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;
import org.onsager.core.teacher.Spectrum;

/** Independent entries N(0, 1/N). The spectrum is Marchenko–Pastur, with edges (1 ± √α)². */
public final class GaussianEnsemble extends InvariantEnsemble {
  private static final String NAME = "gaussian";

  /** The ensemble that {@code gaussian} names. */
  public GaussianEnsemble() {}

  @Override
  protected DoubleUnaryOperator singularQuantile(double alpha) {
    return new MarchenkoPastur(alpha).singularQuantile();
  }

  @Override
  public Spectrum spectrum(double alpha) {
    return new MarchenkoPastur(alpha).spectrum();
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    double deviation = 1 / Math.sqrt(columns);
    double[][] entries = new double[columns][];
    Arrays.setAll(entries, j -> Vectors.scaled(deviation, Vectors.gaussian(rows, random)));
    return DenseMatrix.wrapColumns(rows, entries);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gaussian}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND, NAME, "Independent normal entries of variance 1/N", GaussianEnsemble::new);
    }
  }
}
