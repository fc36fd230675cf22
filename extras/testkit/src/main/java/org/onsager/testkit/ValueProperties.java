package org.onsager.testkit;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Regularizer;

/** What ties a function's value to its derivatives, its curvature bounds and its conjugate. */
final class ValueProperties {
  private ValueProperties() {}

  static void isConvex(Probe probe) {
    Regularizer f = probe.function();
    double first = f.value(probe.point());
    double second = f.value(probe.other());
    Expect.that(first > Double.NEGATIVE_INFINITY, "the value is {}", first);
    double chord = (first + second) / 2;
    double middle = f.value((probe.point() + probe.other()) / 2);
    Expect.that(
        middle <= chord + Expect.ROUNDING * (probe.scale() + Math.abs(first) + Math.abs(second)),
        "the value midway is {}, above the chord's {}",
        middle,
        chord);
  }

  static void derivativesMatch(Probe probe) {
    Regularizer f = probe.function();
    Regularizer.Derivatives d = f.derivatives().orElseThrow();
    double x = probe.point();
    double h = 1e-5;
    double slope = (f.value(x + h) - f.value(x - h)) / (2 * h);
    if (Double.isInfinite(f.value(x + h)) || Double.isInfinite(f.value(x - h))) {
      Expect.that(Math.abs(x) > 1, "the value is not finite, yet derivatives are declared");
      return;
    }
    Expect.that(
        Expect.among(
            slope,
            Expect.ROUNDING * (probe.scale() + Math.abs(f.value(x))) / h,
            d.first(x - h),
            d.first(x),
            d.first(x + h)),
        "the first derivative is {}, but finite differences give {}",
        d.first(x),
        slope);
    double bend = (d.first(x + h) - d.first(x - h)) / (2 * h);
    Expect.that(
        Expect.among(
            bend,
            1e-6 * Math.abs(bend) + Expect.ROUNDING * (probe.scale() + Math.abs(d.first(x))) / h,
            d.second(x - h),
            d.second(x),
            d.second(x + h)),
        "the second derivative is {}, but finite differences give {}",
        d.second(x),
        bend);
    // The proximal map rests on any kink, so this finds one that the points above would miss.
    double prox = probe.prox();
    double pull = (x - prox) / probe.step();
    double noise = 10 * probe.noise();
    Expect.that(
        Math.abs(d.first(prox) - pull)
            <= noise * (1 + 1 / probe.step() + d.second(prox - noise) + d.second(prox + noise)),
        "the first derivative at the prox {} is {}, not {}",
        prox,
        d.first(prox),
        pull);
  }

  /** Curvature in [σ, β] means a slope of the proximal map in [1/(1 + step·β), 1/(1 + step·σ)]. */
  static void curvatureIsBounded(Probe probe) {
    Curvature bounds = probe.function().curvature();
    double slope = probe.function().proxSlope(probe.point(), probe.step());
    Expect.that(
        Expect.among(
            slope,
            10 * Expect.ROUNDING,
            1 / (1 + probe.step() * bounds.upper()),
            1 / (1 + probe.step() * bounds.lower())),
        "the curvature at {} is {}, outside [{}, {}]",
        probe.prox(),
        (1 / slope - 1) / probe.step(),
        bounds.lower(),
        bounds.upper());
  }

  /** f(x) + f*(u) ≥ u·x for all x and u, with equality where u is a subgradient at x. */
  static void meetsFenchelYoung(Probe probe) {
    Regularizer f = probe.function();
    DoubleUnaryOperator conjugate = f.conjugate().orElseThrow();
    double x = probe.prox();
    double dual = (probe.point() - x) / probe.step();
    double expected = dual * x - f.value(x);
    // Rounding may push the subgradient just outside the conjugate's domain.
    double noise = probe.noise() / probe.step();
    double slack =
        100 * noise * (1 + Math.abs(x)) + 1e-10 * (1 + Math.abs(dual * x) + Math.abs(expected));
    Expect.that(
        DoubleStream.of(dual, dual - noise, dual + noise)
            .anyMatch(u -> Math.abs(conjugate.applyAsDouble(u) - expected) <= slack),
        "the conjugate at {} is {}, not {}",
        dual,
        conjugate.applyAsDouble(dual),
        expected);
    double u = probe.other();
    for (double rival : new double[] {x, -1e9, 1e9}) {
      double least = u * rival - f.value(rival);
      Expect.that(
          conjugate.applyAsDouble(u) >= least - 1e-10 * (1 + Math.abs(u * rival) + Math.abs(least)),
          "the conjugate at {} is {}, but x = {} already gives {}",
          u,
          conjugate.applyAsDouble(u),
          rival,
          least);
    }
  }
}
