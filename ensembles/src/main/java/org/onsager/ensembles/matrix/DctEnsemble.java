package org.onsager.ensembles.matrix;

import java.util.Optional;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Spectrum;

/**
 * Random rows of a cosine transform with random column signs, or for α &gt; 1 the transpose of
 * that: the spectrum of {@link OrthogonalEnsemble}, without its invariance. A product takes O(n log
 * n) time at any size.
 */
public final class DctEnsemble implements Ensemble {
  private static final String NAME = "dct";

  /** The ensemble that {@code dct} names. */
  public DctEnsemble() {}

  @Override
  public Spectrum spectrum(double alpha) {
    return new OrthogonalEnsemble().spectrum(alpha);
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    return new SampledCosines(rows, columns, random).toMatrix(algebra);
  }

  @Override
  public Optional<Factored> drawOperator(int rows, int columns, RandomGenerator random) {
    return Optional.of(new SampledCosines(rows, columns, random));
  }

  @Override
  public boolean isRotationallyInvariant() {
    return false;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code dct}. */
  public static final class Factory extends SimpleProvider<Ensemble> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Ensemble.KIND, NAME, "A subsampled cosine transform with random signs", DctEnsemble::new);
    }
  }
}
