package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.onsager.core.linear.Vectors;

/**
 * MacKay's update towards the variances of greatest marginal likelihood. A part takes τ² ← (‖θ‖² +
 * τ̄²)/(d + 1), where d is its degrees of freedom and τ̄² the geometric mean over its kind.
 *
 * <p>Each step of a curve of bands takes θ²/(d + a) for itself. That has no fixed point but 0
 * unless the step's z² is above 4a + 2 or so. The sparsity a rises slowly, so that neighbouring
 * steps have time to gather into one.
 *
 * @param unit a variance that is large for a link
 */
record Variances(double unit) {
  /** Separable classes would drive a variance up for ever. */
  private static final double MOST = 1e4;

  private static final double LEAST = 1e-14;
  private static final int FEW_STEPS = 8;

  void update(List<Term> terms, int output) {
    Map<Basis.Kind, DoubleSummaryStatistics> logs = new EnumMap<>(Basis.Kind.class);
    for (Term term : terms) {
      List<Basis.Part> parts = term.basis.parts();
      for (int p = 0; p < parts.size(); p++) {
        logs.computeIfAbsent(parts.get(p).kind(), kind -> new DoubleSummaryStatistics())
            .accept(Math.log(term.partVariances[output][p]));
      }
    }
    for (Term term : terms) {
      List<Basis.Part> parts = term.basis.parts();
      for (int p = 0; p < parts.size(); p++) {
        Basis.Part part = parts.get(p);
        double[] theta = Arrays.copyOfRange(term.coefficients[output], part.from(), part.to());
        double freedom =
            Vectors.sum(Arrays.copyOfRange(term.freedoms[output], part.from(), part.to()));
        if (part.kind() == Basis.Kind.STEPS && term.sparsity[output] > 0) {
          thin(term, output, part, freedom);
        } else if (part.kind() != Basis.Kind.CONSTANT) {
          double usual = Math.exp(Objects.requireNonNull(logs.get(part.kind())).getAverage());
          term.partVariances[output][p] =
              bounded((Basis.dot(theta, theta) + usual) / (freedom + 1));
          Arrays.fill(
              term.variances[output], part.from(), part.to(), term.partVariances[output][p]);
        }
      }
    }
  }

  private void thin(Term term, int output, Basis.Part part, double freedom) {
    term.sparsity[output] *= term.sparsity[output] < 1 || freedom > FEW_STEPS ? 1.5 : 1;
    for (int k = part.from(); k < part.to(); k++) {
      term.variances[output][k] =
          bounded(
              Math.pow(term.coefficients[output][k], 2)
                  / (term.freedoms[output][k] + term.sparsity[output]));
    }
  }

  private double bounded(double variance) {
    return Math.max(LEAST * unit, Math.min(MOST * unit, variance));
  }
}
