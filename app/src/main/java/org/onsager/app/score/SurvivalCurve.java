package org.onsager.app.score;

import java.util.Arrays;

/**
 * S(t) = exp(−H₀(t)·exp z), where H₀ is a step function that is continuous from the right.
 *
 * @param times those of the events, ascending
 * @param logHazards log H₀ at each
 */
public record SurvivalCurve(double[] times, double[] logHazards) {
  /** −∞ before the first event. */
  public double logHazard(double time) {
    int place = Arrays.binarySearch(times, time + 0.0);
    int last = place >= 0 ? place : -place - 2;
    return last < 0 ? Double.NEGATIVE_INFINITY : logHazards[last];
  }

  public double survival(double link, double time) {
    return Math.exp(-Math.exp(logHazard(time) + link));
  }
}
