package org.onsager.losses;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.survival.RiskSets;

/**
 * Cox's loss at one point. At a time with d events of total weight W, let S be the sum of w·exp z
 * over the risk set and E that over the events. They add (W/d) Σᵣ log(S − fᵣE) − Σ w·z, for r from
 * 0 to d − 1, where fᵣ is r/d for Efron and 0 for Breslow.
 */
final class PartialLikelihood implements JointLoss.Point {
  private final RiskSets sets;
  private final double[] events;

  /** w·exp z, over the largest exp z of the stratum. */
  private final double[] risks;

  private final double[] errors;
  private final double[] slopes;
  private final double[] curvatures;
  private final double[] logHazards;

  /** For each tie, its sums over r; null if it has no event. */
  private final @Nullable Sums[] sums;

  private int couplings;

  /**
   * With c = W/d and Sᵣ = S − fᵣE: Σ c/Sᵣ and Σ cfᵣ/Sᵣ, and a factor of the form Σ c(a − fᵣb)²/Sᵣ²
   * = (pa − qb)² + (tb)².
   */
  private record Sums(double hazard, double spared, double p, double q, double t) {}

  /** Each event's term is multiplied by its row's factor, which is the same throughout a tie. */
  PartialLikelihood(
      Responses rows, RiskSets sets, boolean efron, double[] factors, double[] links) {
    int[] order = sets.order();
    double[] weights = rows.weights();
    this.sets = sets;
    this.events = rows.columns()[Responses.EVENT];
    this.risks = new double[links.length];
    this.errors = new double[links.length];
    this.slopes = new double[links.length];
    this.curvatures = new double[links.length];
    this.logHazards = Vectors.filled(links.length, Double.NEGATIVE_INFINITY);
    this.sums = new Sums[sets.ties().size()];
    double[] strata = rows.columns()[Responses.STRATUM];
    double[] tops = Vectors.filled((int) Vectors.largest(strata) + 1, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < links.length; i++) {
      tops[(int) strata[i]] = Math.max(tops[(int) strata[i]], links[i]);
    }
    RunningSum atRisk = new RunningSum();
    for (int index = 0; index < sums.length; index++) {
      RiskSets.Tie tie = sets.ties().get(index);
      double top = tops[(int) strata[order[tie.from()]]];
      atRisk = tie.opens() ? new RunningSum() : atRisk;
      for (int i : tie.leaving()) {
        atRisk.add(-risks[i]);
      }
      double failing = 0;
      double weight = 0;
      double count = 0;
      for (int place = tie.from(); place < tie.to(); place++) {
        int i = order[place];
        risks[i] = weights[i] * Math.exp(links[i] - top);
        atRisk.add(risks[i]);
        failing += events[i] * risks[i];
        weight += events[i] * weights[i] * factors[i];
        count += events[i] * rows.counts()[i];
      }
      if (count > 0) {
        double meanLog =
            add(
                index,
                Math.max(atRisk.value(), failing),
                failing,
                weight,
                efron ? (long) count : 1,
                rows.size());
        double logHazard = Math.log(Objects.requireNonNull(sums[index]).hazard()) - top;
        for (int place = tie.from(); place < tie.to(); place++) {
          int i = order[place];
          errors[i] = factors[i] * events[i] * (meanLog + top - links[i]);
          logHazards[i] = logHazard;
        }
      }
    }
    accumulate(weights, factors);
  }

  /** Stores a tie's sums, and returns the mean of log Sᵣ for weights that sum to the size. */
  private double add(
      int index, double atRisk, double failing, double weight, long terms, double size) {
    double logs = 0;
    double hazard = 0;
    double spared = 0;
    double[] form = new double[3];
    for (long r = 0; r < terms; r++) {
      double share = (double) r / terms;
      double inverse = atRisk / (atRisk - share * failing);
      logs += Math.log(size * atRisk / inverse);
      hazard += inverse;
      spared += share * inverse;
      form[0] += inverse * inverse;
      form[1] += share * inverse * inverse;
      form[2] += share * share * inverse * inverse;
    }
    double each = weight / terms;
    double unit = Math.sqrt(each) / atRisk;
    double p = Math.sqrt(form[0]);
    double q = form[1] / p;
    double t = Math.sqrt(Math.max(0, form[2] - q * q));
    sums[index] =
        new Sums(each * hazard / atRisk, each * spared / atRisk, unit * p, unit * q, unit * t);
    couplings += unit * t > 0 ? 2 : 1;
    return logs / terms;
  }

  /** From the earliest time on, each row meets the hazard that has built up by its own. */
  private void accumulate(double[] weights, double[] factors) {
    double cumulative = 0;
    for (int index = sums.length - 1; index >= 0; index--) {
      RiskSets.Tie tie = sets.ties().get(index);
      Sums own = sums[index];
      cumulative += own == null ? 0 : own.hazard();
      for (int i : tie.leaving()) {
        curvatures[i] = cumulative;
      }
      for (int place = tie.from(); place < tie.to(); place++) {
        int i = sets.order()[place];
        // Until now it has held the hazard up to the row's start.
        double met = cumulative - curvatures[i] - (own == null ? 0 : events[i] * own.spared());
        curvatures[i] = risks[i] / weights[i] * Math.max(0, met);
        slopes[i] = curvatures[i] - factors[i] * events[i];
      }
      cumulative = tie.opens() ? 0 : cumulative;
    }
  }

  @Override
  public double[] errors() {
    return errors;
  }

  @Override
  public double[][] slopes() {
    return new double[][] {slopes};
  }

  @Override
  public double[] curvatures(int output, int other) {
    return curvatures;
  }

  @Override
  public double[] logHazards() {
    return logHazards;
  }

  @Override
  public double[] coupling(int output, double[] direction) {
    int[] order = sets.order();
    double[] image = new double[couplings];
    int filled = 0;
    double atRisk = 0;
    for (int index = 0; index < sums.length; index++) {
      RiskSets.Tie tie = sets.ties().get(index);
      atRisk = tie.opens() ? 0 : atRisk;
      for (int i : tie.leaving()) {
        atRisk -= risks[i] * direction[i];
      }
      double failing = 0;
      for (int place = tie.from(); place < tie.to(); place++) {
        double term = risks[order[place]] * direction[order[place]];
        atRisk += term;
        failing += events[order[place]] * term;
      }
      Sums own = sums[index];
      if (own != null) {
        image[filled++] = own.p() * atRisk - own.q() * failing;
        if (own.t() > 0) {
          image[filled++] = own.t() * failing;
        }
      }
    }
    return image;
  }

  /**
   * Keeps what rounding loses, since a large risk that leaves again would take the small ones with
   * it.
   */
  private static final class RunningSum {
    private double sum;
    private double lost;

    void add(double term) {
      double next = sum + term;
      double taken = next - sum;
      lost += (sum - (next - taken)) + (term - taken);
      sum = next;
    }

    double value() {
      return sum + lost;
    }
  }
}
