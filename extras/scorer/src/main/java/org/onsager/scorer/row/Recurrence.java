package org.onsager.scorer.row;

/** The polynomials pₖ₊₁ = ((x − centreₖ)·pₖ − scaleₖ₋₁·pₖ₋₁)/scaleₖ, from p₀ = 1 and p₋₁ = 0. */
public record Recurrence(double[] centres, double[] scales) {
  /** Fills in p₂, p₃, … at x, and returns that array. */
  public double[] at(double x, double[] columns) {
    double previous = 1;
    double current = (x - centres[0]) / scales[0];
    for (int k = 1; k < centres.length; k++) {
      columns[k - 1] = ((x - centres[k]) * current - scales[k - 1] * previous) / scales[k];
      previous = current;
      current = columns[k - 1];
    }
    return columns;
  }
}
