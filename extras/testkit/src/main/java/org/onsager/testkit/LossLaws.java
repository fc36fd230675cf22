package org.onsager.testkit;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;

/** The shared scalar laws at labels from the loss's domain, and the laws of losses alone. */
record LossLaws(Loss loss, Context context) {
  private static final int LABELS = 50;

  List<Law> all() {
    ScalarLaws shared = new ScalarLaws(random -> new Scalar.OfLoss(loss, label(random)));
    List<Law> laws = shared.all();
    laws.add(shared.law("slope at the prox", this::slopeMatchesProx));
    laws.add(Bulk.law(this::label, this::bulkEqualsScalar));
    laws.add(Law.forAll("escape direction", LABELS, this::label, this::escapesAsDeclared));
    if (loss.inverseLink().isPresent()) {
      laws.add(
          Law.forAll(
              "inverse link", LABELS, random -> random.nextDouble(-4, 4), this::linkIsCalibrated));
    }
    laws.add(
        shared.rebuilds(
            f ->
                new Scalar.OfLoss(
                    Expect.rebuilt(Loss.KIND, loss, context), ((Scalar.OfLoss) f).label())));
    return List.copyOf(laws);
  }

  private double label(RandomGenerator random) {
    return switch (loss.labels()) {
      case REAL -> Probe.point(random);
      case NON_NEGATIVE -> Math.abs(Probe.point(random));
      case BINARY -> random.nextBoolean() ? 1 : -1;
    };
  }

  /** The slope is what moved the point: prox + step·slope = point. */
  private void slopeMatchesProx(Probe probe) {
    double slope =
        loss.slopeAtProx(probe.point(), probe.step(), ((Scalar.OfLoss) probe.function()).label());
    double move = probe.point() - probe.prox();
    Expect.that(
        Math.abs(probe.step() * slope - move) <= 1e3 * probe.noise(),
        "slopeAtProx is {}, but the proximal map implies {}",
        slope,
        move / probe.step());
  }

  private void bulkEqualsScalar(Bulk bulk) {
    double[] points = bulk.points();
    double[] steps = bulk.steps();
    double[] labels = bulk.labels();
    double[] results = bulk.output();
    double[] slopes = bulk.output();
    loss.prox(points, steps, labels, results, slopes);
    bulk.expect("prox", results, i -> loss.prox(points[i], steps[i], labels[i]));
    bulk.expect("slope", slopes, i -> loss.proxSlope(points[i], steps[i], labels[i]));
    Expect.same(
        "the total, with the steps as weights,",
        loss.total(points, labels, steps),
        Vectors.sum(Vectors.of(points.length, i -> steps[i] * loss.value(points[i], labels[i]))));
    loss.derivatives()
        .ifPresent(
            derivatives -> {
              double[] first = bulk.output();
              double[] second = bulk.output();
              derivatives.both(points, labels, first, second);
              bulk.expect("first derivative", first, i -> derivatives.first(points[i], labels[i]));
              bulk.expect(
                  "second derivative", second, i -> derivatives.second(points[i], labels[i]));
            });
  }

  /** As the step grows, the proximal map settles on a minimiser if there is one, or else drifts. */
  private void escapesAsDeclared(double label) {
    double drift = loss.prox(0, 1e15, label) - loss.prox(0, 1e9, label);
    int found = Math.abs(drift) < 0.1 ? 0 : (int) Math.signum(drift);
    int declared = loss.escapeDirection(label);
    Expect.that(
        declared == found,
        "escapeDirection of this label is {}, but the loss behaves as {}",
        declared,
        found);
  }

  /** A prediction minimises the expected loss under the response that the link gives it. */
  private void linkIsCalibrated(double prediction) {
    double mean = loss.inverseLink().orElseThrow().applyAsDouble(prediction);
    boolean binary = loss.labels() == LabelDomain.BINARY;
    Expect.that(
        binary ? mean >= 0 && mean <= 1 : loss.labels().contains(mean),
        "this prediction maps to the impossible response {}",
        mean);
    DoubleUnaryOperator risk =
        z ->
            binary ? mean * loss.value(z, 1) + (1 - mean) * loss.value(z, -1) : loss.value(z, mean);
    double least = risk.applyAsDouble(prediction);
    for (double rival : new double[] {prediction - 1e-3, prediction + 1e-3}) {
      Expect.that(
          risk.applyAsDouble(rival) >= least - Expect.ROUNDING * (1 + Math.abs(least)),
          "this prediction maps to the response {}, which {} fits better",
          mean,
          rival);
    }
  }
}
