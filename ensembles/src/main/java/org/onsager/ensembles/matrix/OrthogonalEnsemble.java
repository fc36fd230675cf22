package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Haar;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;
import org.onsager.core.teacher.Spectrum;

/** Orthogonal rows, or columns if α &gt; 1: every singular value is √max(α, 1). */
public final class OrthogonalEnsemble extends InvariantEnsemble {
  private static final String NAME = "orthogonal";

  /** The ensemble that {@code orthogonal} names. */
  public OrthogonalEnsemble() {}

  @Override
  protected DoubleUnaryOperator singularQuantile(double alpha) {
    return share -> Math.sqrt(Math.max(alpha, 1));
  }

  @Override
  public Spectrum spectrum(double alpha) {
    return Spectrum.ofAtoms(alpha, Math.max(alpha, 1));
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    // With equal singular values, the smaller rotation is absorbed by the larger.
    if (rows < columns) {
      return DenseMatrix.ofRows(Haar.columns(columns, rows, random, algebra));
    }
    double[][] entries = Haar.columns(rows, columns, random, algebra);
    Arrays.setAll(entries, j -> Vectors.scaled(Math.sqrt((double) rows / columns), entries[j]));
    return DenseMatrix.wrapColumns(rows, entries);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code orthogonal}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND,
          NAME,
          "Random orthogonal rows or columns: equal singular values",
          OrthogonalEnsemble::new);
    }
  }
}
