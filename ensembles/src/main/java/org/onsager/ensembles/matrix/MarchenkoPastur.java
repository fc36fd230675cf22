package org.onsager.ensembles.matrix;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.teacher.Spectrum;

/**
 * The non-zero eigenvalues of AᵀA for independent entries of variance 1/N, in an angle πt: e = (1 −
 * √α)² + 4√α·sin²(πt/2), with density ∝ sin²(πt)/e. Unlike the density in e, this has no square
 * root at the edges and no pole at α = 1.
 */
record MarchenkoPastur(double alpha) {
  private static final int CELLS = 1 << 13;

  Spectrum spectrum() {
    return Spectrum.ofCurve(alpha, this::eigenvalue, this::density);
  }

  /** Interpolates a table of the distribution function, since a million values may be wanted. */
  DoubleUnaryOperator singularQuantile() {
    double[] below = new double[CELLS + 1];
    for (int cell = 0; cell < CELLS; cell++) {
      below[cell + 1] = below[cell] + density((cell + 0.5) / CELLS);
    }
    return share -> {
      double mass = share * below[CELLS];
      int found = Arrays.binarySearch(below, mass);
      int cell = Math.min(CELLS - 1, found >= 0 ? found : -found - 2);
      double within = (mass - below[cell]) / (below[cell + 1] - below[cell]);
      return Math.sqrt(eigenvalue((cell + within) / CELLS));
    };
  }

  private double eigenvalue(double t) {
    double root = Math.sqrt(alpha);
    // 1 − √α, without its cancellation near α = 1.
    double gap = (1 - alpha) / (1 + root);
    double sine = Math.sin(Math.PI * t / 2);
    return gap * gap + 4 * root * sine * sine;
  }

  private double density(double t) {
    double sine = Math.sin(Math.PI * t);
    return sine * sine / eigenvalue(t);
  }
}
