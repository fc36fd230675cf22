package org.onsager.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Teacher;

/** The laws of a teacher: the theory sums over the labels that the simulation draws. */
record TeacherLaws(Teacher teacher, Context context) {
  private static final int TRIALS = 3;

  /** z₀ ~ N(mean, variance), a part of the wider law N(0, 2·variance), as it is in the theory. */
  private record Truth(double mean, double variance, long seed) {
    static Truth draw(RandomGenerator random) {
      double variance = random.nextDouble(0.1, 1);
      return new Truth(random.nextDouble(-1, 1) * Math.sqrt(variance), variance, random.nextLong());
    }

    double standard(double truth) {
      return (truth - mean) / Math.sqrt(variance);
    }

    Labelled label(Teacher teacher, int count) {
      RandomGenerator random = new SplittableRandom(seed);
      double[] truths = Vectors.of(count, i -> mean + Math.sqrt(variance) * random.nextGaussian());
      return new Labelled(truths, Vectors.of(count, i -> teacher.draw(truths[i], random)));
    }
  }

  private record Labelled(double[] truths, double[] labels) {}

  List<Law> all() {
    List<Law> laws = new ArrayList<>();
    laws.add(law("labels in the domain", this::labelsAreInDomain));
    laws.add(law("total probability", this::outcomesAddUp));
    laws.add(law("draws follow the outcomes", this::drawsFollowOutcomes));
    if (teacher.additiveNoise().isPresent()) {
      laws.add(law("additive noise", this::noiseIsAdditive));
    }
    laws.add(law("repeatable", truth -> expectSameLabels(teacher, truth)));
    laws.add(
        law(
            "specification",
            truth -> expectSameLabels(Expect.rebuilt(Teacher.KIND, teacher, context), truth)));
    return List.copyOf(laws);
  }

  private static Law law(String name, Consumer<Truth> property) {
    return Law.forAll(name, TRIALS, Truth::draw, property);
  }

  private void labelsAreInDomain(Truth truth) {
    LabelDomain domain = teacher.labels();
    DoubleConsumer check =
        label ->
            Expect.that(
                domain.contains(label), "the label {} is not {}", label, domain.description());
    Arrays.stream(truth.label(teacher, 1000).labels()).forEach(check);
    outcomes(truth).forEach(outcome -> check.accept(outcome.label()));
  }

  /** Summed over the labels, the evidence gives back the law of z₀. */
  private void outcomesAddUp(Truth truth) {
    for (int power = 0; power <= 2; power++) {
      double moment = expectation(truth, label -> 1, power);
      Expect.that(
          Math.abs(moment - (power == 1 ? 0 : 1)) <= 1e-5,
          "summed over the outcomes, moment {} of the standardised truth is {}",
          power,
          moment);
    }
  }

  private void drawsFollowOutcomes(Truth truth) {
    Labelled drawn = truth.label(teacher, Sampling.DRAWS);
    // A function that varies on the labels' own scale is one that their quadrature rule can sum.
    double scale = Math.max(1e-9, expectation(truth, Math::abs, 0));
    for (int labelPower : new int[] {1, 2}) {
      DoubleUnaryOperator squashed = label -> Math.pow(Math.tanh(label / (2 * scale)), labelPower);
      for (int power : new int[] {0, 1, 2}) {
        Sampling.expectMean(
            "tanh(y/" + 2 * scale + ")^" + labelPower + "·(standardised truth)^" + power,
            Vectors.of(
                Sampling.DRAWS,
                i ->
                    squashed.applyAsDouble(drawn.labels()[i])
                        * Math.pow(truth.standard(drawn.truths()[i]), power)),
            expectation(truth, squashed, power));
      }
    }
  }

  private void noiseIsAdditive(Truth truth) {
    Labelled drawn = truth.label(teacher, Sampling.DRAWS);
    Sampling.expectMixture(
        Vectors.plus(drawn.labels(), -1, drawn.truths()), teacher.additiveNoise().orElseThrow());
  }

  /** E f(y)·(standardised z₀)^power, for a power of at most 2. */
  private double expectation(Truth truth, DoubleUnaryOperator function, int power) {
    double sum = 0;
    for (Teacher.Outcome outcome : outcomes(truth)) {
      Teacher.Evidence given = outcome.given(truth.mean(), truth.variance());
      if (given.probability() != 0) {
        double moment =
            Math.pow(truth.standard(given.mean()), power)
                + (power == 2 ? given.variance() / truth.variance() : 0);
        sum += given.probability() * function.applyAsDouble(outcome.label()) * moment;
      }
    }
    return sum;
  }

  private List<Teacher.Outcome> outcomes(Truth truth) {
    return teacher.outcomes(2 * truth.variance());
  }

  private void expectSameLabels(Teacher other, Truth truth) {
    Expect.same(
        "a second draw from the same seed",
        truth.label(other, 50).labels(),
        truth.label(teacher, 50).labels());
  }
}
