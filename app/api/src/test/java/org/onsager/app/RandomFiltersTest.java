package org.onsager.app;

import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

/**
 * The sweep of {@link RandomSettingsTest}, with the same properties, for iterative filters: sampled
 * or not, on any smooth loss, and at a given stop or the best.
 */
@Tag("slow")
class RandomFiltersTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final int COUNT = Integer.getInteger("onsager.sweep", 40) / 4;
  private static final int SEED = Integer.getInteger("onsager.sweep.seed", 1);

  /** No iterations means the best. */
  private record Case(
      String filter,
      String loss,
      String ensemble,
      String teacher,
      String prior,
      double alpha,
      int iterations) {
    private static String pick(SplittableRandom random, String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private static double log(SplittableRandom random, double low, double high) {
      return Double.parseDouble(
          Numbers.rounded(low * Math.pow(high / low, random.nextDouble()), 3));
    }

    static Case draw(int index) {
      SplittableRandom random = new SplittableRandom(SEED * 1_000_003L + index).split();
      String noisy = "variance=" + log(random, 0.01, 3);
      String binary = pick(random, "sign", "sign:flip=0.1," + noisy, "logistic");
      int batch = 1 << random.nextInt(3);
      String sgd =
          "sgd:batch="
              + batch
              + pick(random, "", ",step=" + batch * log(random, 0.02, 0.5), ",step=" + 50 * batch);
      boolean classifies = random.nextInt(3) == 0;
      return new Case(
          pick(random, sgd, sgd, sgd, "gradient-descent", "heavy-ball", "nesterov"),
          classifies
              ? pick(random, "logistic", "probit", "squared-hinge")
              : pick(random, "squared", "squared", "squared", "huber:delta=1"),
          pick(
              random,
              "gaussian",
              "gaussian",
              "orthogonal",
              "geometric:condition=" + log(random, 2, 30),
              "correlated:condition=10"),
          classifies ? binary : pick(random, "linear:" + noisy, "laplace:" + noisy, binary),
          pick(random, "gaussian", "gauss-bernoulli:density=0.5", "rademacher"),
          log(random, 0.3, 5),
          random.nextInt(3) == 0 ? 0 : random.nextInt(1, 30));
    }

    Row run(Sweep<?> sweep) {
      sweep
          .filter(Spec.parse(filter))
          .loss(Spec.parse(loss))
          .ensemble(Spec.parse(ensemble))
          .teacher(Spec.parse(teacher))
          .prior(Spec.parse(prior))
          .alpha(alpha);
      return (iterations == 0 ? sweep.bestIterations() : sweep.iterations(iterations))
          .run()
          .rows()
          .get(0);
    }
  }

  @Test
  void eachGivesAPointOrATrueReason() {
    SoftAssertions softly = new SoftAssertions();
    for (int index = 0; index < COUNT; index++) {
      Case each = Case.draw(index);
      Row measured =
          each.run(ONSAGER.simulate().size((int) Math.sqrt(2e4 / each.alpha())).trials(10));
      String name = each + " " + measured.note();
      if (!measured.converged()) {
        softly
            .assertThat(name)
            .contains(
                "diverges",
                "step="
                    + 50
                        * Integer.parseInt(
                            Spec.parse(each.filter()).arguments().getOrDefault("batch", "0")));
      }
      if (!each.loss().equals("squared") || each.ensemble().startsWith("correlated")) {
        softly
            .assertThatThrownBy(() -> each.run(ONSAGER.theory()))
            .as(name)
            .hasMessageContaining("can be simulated");
        continue;
      }
      Row theory = each.run(ONSAGER.theory());
      softly.assertThat(measured.converged()).as(name).isEqualTo(theory.converged());
      if (theory.converged() && measured.converged()) {
        for (Observable key : List.of(Observable.MSE, Observable.TEST_ERROR)) {
          softly
              .assertThat(measured.get(key))
              .as(name + key)
              .isCloseTo(
                  theory.get(key),
                  within(4 * measured.standardError(key).orElseThrow() + 0.02 * theory.get(key)));
        }
      }
    }
    softly.assertAll();
  }
}
