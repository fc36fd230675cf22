package org.onsager.ensembles.matrix;

import java.util.random.RandomGenerator;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Spectrum;

/** Independent entries ±1/√N: the spectrum of {@link GaussianEnsemble}, without its invariance. */
public final class RademacherEnsemble implements Ensemble {
  private static final String NAME = "rademacher";

  /** The ensemble that {@code rademacher} names. */
  public RademacherEnsemble() {}

  @Override
  public Spectrum spectrum(double alpha) {
    return new MarchenkoPastur(alpha).spectrum();
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    double size = 1 / Math.sqrt(columns);
    double[][] entries = new double[columns][];
    for (int j = 0; j < columns; j++) {
      Cancellation.check();
      entries[j] = Vectors.of(rows, i -> random.nextBoolean() ? size : -size);
    }
    return DenseMatrix.wrapColumns(rows, entries);
  }

  @Override
  public boolean isRotationallyInvariant() {
    return false;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code rademacher}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(Ensemble.KIND, NAME, "Independent random signs over sqrt(N)", RademacherEnsemble::new);
    }
  }
}
