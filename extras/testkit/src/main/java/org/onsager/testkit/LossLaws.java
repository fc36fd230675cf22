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
    ScalarLaws shared = new ScalarLaws(random -> new LossAtLabel(loss, label(random)));
    List<Law> laws = shared.all();
    laws.add(shared.law("slope at the prox", this::slopeMatchesProx));
    laws.add(Bulk.law(this::label, this::bulkEqualsScalar));
    laws.add(Law.forAll("escape direction", LABELS, this::label, this::escapesAsDeclared));
    laws.add(Law.forAll("best prediction", LABELS, this::label, this::isLeastAsDeclared));
    laws.add(Law.forAll("recession direction", LABELS, this::label, this::recedesAsDeclared));
    laws.add(shared.law("subgradient", this::subgradientSupports));
    laws.add(shared.law("likelihood", this::familyIsAsDeclared));
    if (loss.inverseLink().isPresent()) {
      laws.add(
          Law.forAll(
              "inverse link", LABELS, random -> random.nextDouble(-4, 4), this::linkIsCalibrated));
    }
    if (loss.information().isPresent()) {
      laws.add(
          Law.forAll(
              "information",
              LABELS,
              random -> random.nextDouble(-4, 4),
              this::informationIsMeanCurvature));
    }
    laws.add(
        shared.rebuilds(
            probe -> new LossAtLabel(Expect.rebuilt(Loss.KIND, loss, context), probe.label())));
    return List.copyOf(laws);
  }

  private double label(RandomGenerator random) {
    return switch (loss.labels()) {
      case REAL -> Probe.point(random);
      case NON_NEGATIVE -> Math.abs(Probe.point(random));
      case BINARY -> random.nextBoolean() ? 1 : -1;
      case POSITIVE -> Math.max(1e-3, Math.abs(Probe.point(random)));
      case PROPORTION -> Math.max(0, Math.min(1, random.nextDouble(-0.2, 1.2)));
    };
  }

  /** The slope is what moved the point: prox + step·slope = point. */
  private void slopeMatchesProx(Probe probe) {
    double slope = loss.slopeAtProx(probe.point(), probe.step(), probe.label());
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

  /** A long proximal step comes close to the least value, and nothing goes below it. */
  private void isLeastAsDeclared(double label) {
    double best = loss.bestPrediction(label);
    double least = loss.leastValue(label);
    double found = loss.prox(0, 1e15, label);
    double reached = loss.value(found, label);
    int escape = loss.escapeDirection(label);
    Expect.that(
        escape == 0
            ? Math.abs(best - found) <= 1e-3 * (1 + Math.abs(found))
            : best == escape * Double.POSITIVE_INFINITY,
        "bestPrediction of this label is {}, but a long proximal step ends at {}",
        best,
        found);
    Expect.that(
        Math.abs(least - reached) <= (escape == 0 ? 1e-9 : 1e-3) * (1 + Math.abs(reached)),
        "leastValue of this label is {}, but the loss falls to {}",
        least,
        reached);
  }

  private void recedesAsDeclared(double label) {
    int declared = loss.recessionDirection(label);
    for (int direction = -1; direction <= 1; direction += 2) {
      boolean rises = !(loss.value(direction * 1e12, label) <= loss.value(0, label));
      Expect.that(
          rises ? declared != direction : declared != 0,
          "recessionDirection of this label is {}, but towards {} the loss {}",
          declared,
          direction,
          rises ? "rises" : "never rises");
    }
  }

  /** The line with that slope lies below the loss, near the point and far from it. */
  private void subgradientSupports(Probe probe) {
    double label = probe.label();
    double slope = loss.subgradient(probe.point(), label);
    double value = loss.value(probe.point(), label);
    for (double move : new double[] {-1e-3, 1e-3, probe.other() - probe.point()}) {
      Expect.that(
          loss.value(probe.point() + move, label)
              >= value
                  + slope * move
                  - 1e-12 * Math.abs(value)
                  - 1e-6 * (1 + Math.abs(slope)) * Math.abs(move),
          "the line with the subgradient {} rises above the loss after a move of {}",
          slope,
          move);
    }
  }

  /** The declared link and variance give the loss's slope, as g′·V(μ) = (μ − y)·μ′. */
  private void familyIsAsDeclared(Probe probe) {
    double label = probe.label();
    double z = Math.IEEEremainder(probe.point(), 6);
    DoubleUnaryOperator response = loss.inverseLink().orElse(DoubleUnaryOperator.identity());
    double mean = response.applyAsDouble(z);
    if (loss.isLeastSquares() || loss.hasIdentityLink()) {
      Expect.same("the response under the identity link", mean, z);
    }
    if (loss.isLeastSquares()) {
      Expect.same(
          "the value of this least-squares loss",
          loss.value(z, label),
          loss.curvature().lower() * (z - label) * (z - label) / 2);
    }
    Expect.that(
        !loss.hasUnitDispersion() || loss.varianceFunction().isPresent(),
        "it has a dispersion, but no variance function");
    loss.varianceFunction()
        .ifPresent(
            variance -> {
              double rise =
                  (response.applyAsDouble(z + 1e-5) - response.applyAsDouble(z - 1e-5)) / 2e-5;
              double observed = loss.labels() == LabelDomain.BINARY ? (label + 1) / 2 : label;
              double spread = variance.applyAsDouble(mean);
              double slope = loss.subgradient(z, label);
              // Near a probability of 1, the rise and the variance are differences of rounded
              // means.
              double rounding =
                  10 * Math.ulp(mean) * (Math.abs(mean - observed) / 1e-5 + Math.abs(slope));
              Expect.that(
                  Math.abs((mean - observed) * rise - slope * spread)
                      <= 1e-6 * (1 + Math.abs(slope)) * spread + rounding,
                  "at {} the variance function implies the slope {}, not {}",
                  z,
                  (mean - observed) * rise / spread,
                  slope);
            });
  }

  /** A likelihood's g″ is linear in the label, so its mean is its value at the mean label. */
  private void informationIsMeanCurvature(double prediction) {
    Expect.that(
        loss.derivatives().isPresent() && loss.varianceFunction().isPresent(),
        "it has an information, but no derivatives or no variance function");
    Loss.Derivatives derivatives = loss.derivatives().orElseThrow();
    double mean =
        loss.inverseLink().orElse(DoubleUnaryOperator.identity()).applyAsDouble(prediction);
    double expected =
        loss.labels() == LabelDomain.BINARY
            ? mean * derivatives.second(prediction, 1)
                + (1 - mean) * derivatives.second(prediction, -1)
            : derivatives.second(prediction, mean);
    double declared = loss.information().orElseThrow().applyAsDouble(prediction);
    Expect.that(
        Math.abs(declared - expected) <= 1e-6 * expected,
        "the information is {}, but the second derivative has the mean {}",
        declared,
        expected);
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
