package org.onsager.core.teacher;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** A law of random M × N matrices, for any ratio α = M/N. */
public interface Ensemble extends Plugin {
  /** The extension point, under which a catalogue lists each {@code ensemble} by name. */
  Kind<Ensemble> KIND = new Kind<>("ensemble", Ensemble.class);

  /** The limit of the spectrum as M and N grow at this ratio. */
  Spectrum spectrum(double alpha);

  /** Draws a matrix with stored entries. */
  Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra);

  /**
   * Draws an operator of the same law without forming its entries, if this ensemble can. It may
   * keep the generator and other state, so it serves one trial on one thread.
   */
  default Optional<Factored> drawOperator(int rows, int columns, RandomGenerator random) {
    return Optional.empty();
  }

  /** Present if the ensemble exists at one ratio only. */
  default OptionalDouble fixedAlpha() {
    return OptionalDouble.empty();
  }

  /**
   * Present if the matrix is B·diag(√ω), with these variances ω. {@link #spectrum} and {@link
   * #isRotationallyInvariant} then describe B, and a test row has the same variances.
   */
  default Optional<ColumnVariances> columnVariances() {
    return Optional.empty();
  }

  /**
   * Present if the rows are features of other inputs, which a simulation then draws. The other
   * methods describe the normal rows that act alike, in the basis of their covariance.
   */
  default Optional<FeatureMap> featureMap() {
    return Optional.empty();
  }

  /** Whether the singular vectors are Haar distributed, as the theory assumes. */
  boolean isRotationallyInvariant();
}
