package org.onsager.testkit;

import java.util.Arrays;
import org.onsager.core.function.Regularizer;

/** What makes a map the proximal map of its function. */
final class ProxProperties {
  private ProxProperties() {}

  /** x = prox(v) exactly when step·(f(u) − f(x)) ≥ (v − x)(u − x) for every u. */
  static void isOptimal(Probe probe) {
    Regularizer f = probe.function();
    double x = probe.prox();
    double value = f.value(x);
    Expect.that(
        Double.isFinite(x) && Double.isFinite(value),
        "prox is {}, where the value is {}",
        x,
        value);
    double noise = probe.noise();
    double valueNoise = Expect.ROUNDING * (1 + Math.abs(value));
    for (double nearby : new double[] {f.value(x - noise), f.value(x + noise)}) {
      valueNoise += Double.isFinite(nearby) ? Math.abs(nearby - value) : 0;
    }
    for (int power = -6; power <= 1; power++) {
      for (int side = -1; side <= 1; side += 2) {
        double u = x + side * Math.pow(10, power) * (1 + Math.abs(x));
        double rival = f.value(u);
        double pull = probe.point() - x;
        double slack =
            probe.step() * (2 * valueNoise + Expect.ROUNDING * Math.abs(rival))
                + noise * (Math.abs(u - x) + Math.abs(pull));
        Expect.that(
            probe.step() * (rival - value) >= pull * (u - x) - slack,
            "prox is {}, but the minimiser lies towards {}",
            x,
            u);
      }
    }
  }

  /** In one dimension: the map never falls, and never rises faster than its point. */
  static void isFirmlyNonExpansive(Probe probe) {
    double noise = probe.noise() + Expect.ROUNDING * Math.abs(probe.other());
    for (double share : new double[] {1, 1e-3}) {
      double other = probe.point() + share * (probe.other() - probe.point());
      double run = other - probe.point();
      double rise = probe.function().prox(other, probe.step()) - probe.prox();
      Expect.that(
          Expect.among(rise, 2 * noise, 0, run),
          "prox moves by {} when its point moves by {}",
          rise,
          run);
    }
  }

  static void slopeMatchesDifferences(Probe probe) {
    Regularizer f = probe.function();
    double v = probe.point();
    double step = probe.step();
    double slope = slopeInRange(probe);
    double h = 1e-5 * (1 + Math.abs(v));
    if (Arrays.stream(f.breakpoints(step)).noneMatch(b -> Math.abs(b - v) <= 2 * h)) {
      double quotient = (f.prox(v + h, step) - f.prox(v - h, step)) / (2 * h);
      Expect.that(
          Expect.among(
              quotient,
              1e-7 + probe.noise() / h,
              f.proxSlope(v - h, step),
              slope,
              f.proxSlope(v + h, step)),
          "proxSlope is {}, but finite differences give {}",
          slope,
          quotient);
    }
  }

  private static double slopeInRange(Probe probe) {
    double slope = probe.function().proxSlope(probe.point(), probe.step());
    Expect.that(
        Expect.among(slope, Expect.ROUNDING, 0, 1), "proxSlope is {}, outside [0, 1]", slope);
    return slope;
  }

  static void survivesExtremes(Probe probe) {
    if (probe.step() == 0) {
      projects(probe);
    } else {
      isOptimal(probe);
    }
    isFirmlyNonExpansive(probe);
    slopeInRange(probe);
    BreakpointScan.declared(probe);
  }

  /** Step 0 gives the nearest point with a finite value. Far out, +∞ may be a mere overflow. */
  private static void projects(Probe probe) {
    Regularizer f = probe.function();
    double v = probe.point();
    double x = probe.prox();
    if (Math.abs(x - v) <= probe.noise()) {
      Expect.that(
          Double.isFinite(x) && (Math.abs(v) > 1 || Double.isFinite(f.value(x))),
          "prox is {}, where the value is not finite",
          x);
    } else {
      Expect.that(
          Double.isFinite(f.value(x))
              && f.value(x + Math.copySign(probe.noise(), v - x)) == Double.POSITIVE_INFINITY,
          "prox is {}, which is not the nearest point with a finite value",
          x);
    }
  }
}
