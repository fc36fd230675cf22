package org.onsager.algorithms.additive;

import java.util.List;

/**
 * The directions R in which a term's table Rθ can vary. The prior of θ is independent normal, with
 * one variance τ² for each part. Each part is centred, and scaled so that τ² is its mean variance
 * over the rows.
 */
interface Basis {
  /** Parts of one kind lend each other strength. */
  enum Kind {
    CONSTANT,
    LINE,
    SMOOTH,
    WALK,
    STEPS,
    MISSING,
    LEVELS,
    PAIR
  }

  /** The directions from one place up to another. */
  record Part(Kind kind, int from, int to) {}

  /** In order. */
  List<Part> parts();

  default int size() {
    return parts().get(parts().size() - 1).to();
  }

  /** Rθ. */
  double[] table(double[] coefficients);

  /** Rᵀs, for a sum in each cell. */
  double[] project(double[] sums);

  /** The intercept's. */
  Basis CONSTANT =
      new Basis() {
        @Override
        public List<Part> parts() {
          return List.of(new Part(Kind.CONSTANT, 0, 1));
        }

        @Override
        public double[] table(double[] coefficients) {
          return coefficients;
        }

        @Override
        public double[] project(double[] sums) {
          return sums;
        }
      };

  /** Σ aᵢbᵢ, for vectors too short to repay a back end's kernel. */
  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** target ← target + factor·a, likewise. */
  static void addScaled(double factor, double[] a, double[] target) {
    for (int i = 0; i < a.length; i++) {
      target[i] += factor * a[i];
    }
  }
}
