package org.onsager.scorer.model;

import java.util.Arrays;

/**
 * S(t) = exp(−H₀(t)·exp z), where H₀ is a step function that is continuous from the right.
 *
 * @param times those of the events, ascending
 * @param logHazards log H₀ at each
 */
public record SurvivalCurve(double[] times, double[] logHazards) {
  /** The share of its size within which a fit ties a time with another, unless both are whole. */
  private static final double ROUND_OFF = 1.5e-8;

  /** −∞ before the first event. An event that is later by round-off alone has happened. */
  public double logHazard(double time) {
    int place = Arrays.binarySearch(times, time + 0.0);
    int last = place >= 0 ? place : -place - 2;
    while (last + 1 < times.length
        && times[last + 1] - time <= ROUND_OFF * time
        && (time % 1 != 0 || times[last + 1] % 1 != 0)) {
      last++;
    }
    return last < 0 ? Double.NEGATIVE_INFINITY : logHazards[last];
  }

  public double survival(double link, double time) {
    return Math.exp(-Math.exp(logHazard(time) + link));
  }
}
