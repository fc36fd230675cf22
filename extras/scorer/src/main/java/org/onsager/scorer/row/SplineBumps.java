package org.onsager.scorer.row;

import java.util.Arrays;

/** The m − 1 bumps that complete x to a basis of the natural cubic splines on t₀ &lt; … &lt; tₘ. */
public final class SplineBumps {
  /** The length of the array to work in. */
  public static final int SCRATCH = 4;

  /** How many knots are mirrored at each end. */
  private static final int MIRRORED = 2;

  private final int df;
  private final double[] t;

  public SplineBumps(double[] knots) {
    this.df = knots.length - 1;
    this.t = new double[df == 1 ? 0 : df + 1 + 2 * MIRRORED];
    for (int at = 0; at < t.length; at++) {
      int k = at - MIRRORED;
      int end = Math.max(0, Math.min(df, k));
      t[at] = knots[end] + (knots[end] - knots[2 * end - k]);
    }
  }

  /** Fills in the bumps at x, and returns that array. */
  public double[] at(double x, double[] scratch, double[] bumps) {
    if (df == 1) {
      return bumps;
    }
    Arrays.fill(bumps, 0);
    int first = MIRRORED;
    int last = MIRRORED + df;
    if (x <= t[first]) {
      bumps[0] = 3 * (x - t[first]) / (t[first + 2] - t[first - 1]);
    } else if (x >= t[last]) {
      bumps[df - 2] = 3 * (t[last] - x) / (t[last + 1] - t[last - 2]);
    } else {
      int found = Arrays.binarySearch(t, first, last, x);
      int left = found < 0 ? -found - 2 : found;
      bSplines(left, x, scratch);
      for (int j = 0; j < SCRATCH; j++) {
        int k = left - MIRRORED - 1 + j;
        if (k != 0 && k != df) {
          int image = k < 0 ? -k : k > df ? 2 * df - k : k;
          bumps[image - 1] += image == k ? scratch[j] : -scratch[j];
        }
      }
    }
    return bumps;
  }

  /** The four cubic B-splines that are not zero from t[left] to the next knot, by de Boor. */
  private void bSplines(int left, double x, double[] splines) {
    splines[0] = 1;
    for (int degree = 1; degree <= 3; degree++) {
      double carried = 0;
      for (int j = 0; j < degree; j++) {
        double low = t[left + 1 + j - degree];
        double high = t[left + 1 + j];
        double spline = splines[j];
        splines[j] = carried + spline * ((high - x) / (high - low));
        carried = spline * ((x - low) / (high - low));
      }
      splines[degree] = carried;
    }
  }
}
