package org.onsager.algorithms.additive;

import java.util.List;
import org.onsager.core.linear.Vectors;

/** Each level apart, so that a rare one is shrunk towards the mean, as credibility does. */
final class LevelBasis implements Basis {
  private final double[] shares;
  private final double scale;

  LevelBasis(double[] shares) {
    this.shares = shares;
    this.scale = 1 / Math.sqrt(1 - Basis.dot(shares, shares));
  }

  @Override
  public List<Part> parts() {
    return List.of(new Part(Kind.LEVELS, 0, shares.length));
  }

  @Override
  public double[] table(double[] coefficients) {
    double mean = Basis.dot(shares, coefficients);
    return Vectors.of(shares.length, k -> scale * (coefficients[k] - mean));
  }

  @Override
  public double[] project(double[] sums) {
    double total = Vectors.sum(sums);
    return Vectors.of(shares.length, k -> scale * (sums[k] - total * shares[k]));
  }

  /** The factor between a coefficient and its level's value. */
  double scale() {
    return scale;
  }
}
