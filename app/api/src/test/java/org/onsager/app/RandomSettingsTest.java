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
import org.onsager.theory.ReplicaEquations;

/**
 * Random valid combinations of every built-in part. Each gives a converged point or a reason, and
 * the first few points and reasons are checked by simulation. For the full sweep, pass
 * -Donsager.sweep=2000 -Donsager.sweep.simulated=50, and perhaps -Donsager.sweep.seed.
 */
@Tag("slow")
class RandomSettingsTest {
  private static final Onsager ONSAGER = Onsager.create();
  private static final int COUNT = Integer.getInteger("onsager.sweep", 40);
  private static final int SIMULATED = Integer.getInteger("onsager.sweep.simulated", 2);
  private static final int SEED = Integer.getInteger("onsager.sweep.seed", 1);

  /** A λ of NaN is the posterior mean, and a negative one the best. */
  private record Case(
      String loss,
      String penalty,
      String ensemble,
      String teacher,
      String prior,
      double alpha,
      double lambda) {
    static Case draw(int index) {
      SplittableRandom random = new SplittableRandom(SEED * 1_000_003L + index).split();
      String noisy = "variance=" + log(random, 1e-3, 3);
      String binary =
          pick(
              random,
              "sign",
              "sign:flip=0.1," + noisy,
              "logistic",
              "mixture:share=" + log(random, 0.05, 0.7),
              "mixture:intercept=false,share=0.3");
      String real =
          pick(
              random,
              "linear",
              "linear:" + noisy,
              "linear:outliers=0.1,outlier-variance=25",
              "laplace:" + noisy,
              "student:df=" + log(random, 2.5, 30) + "," + noisy,
              pick(random, "modulus", "modulus:" + noisy),
              pick(random, "relu", "relu:" + noisy),
              binary);
      int sort = random.nextInt(100);
      double way = random.nextDouble();
      boolean counts = sort == 0;
      boolean bayes = way < 0.12;
      String teacher = counts ? "poisson" : sort < 40 ? binary : real;
      // The posterior mean refuses these ensembles by name, and features refuse clusters.
      boolean aligned = !counts && !bayes && random.nextInt(3) == 0;
      return new Case(
          counts
              ? pick(random, "poisson", "squared")
              : sort < 40
                  ? pick(random, "logistic", "hinge", "squared-hinge", "probit")
                  : pick(
                      random,
                      "squared",
                      "absolute",
                      "huber:delta=" + log(random, 0.1, 3),
                      "quantile:level=0.3",
                      "epsilon-insensitive:epsilon=" + log(random, 0.05, 0.9)),
          pick(
              random,
              "ridge",
              "ridge",
              "lasso",
              "lasso",
              "elastic-net",
              "non-negative-lasso",
              "none"),
          aligned
              ? alignedEnsemble(random, teacher)
              : counts || (bayes && teacher.startsWith("mixture"))
                  ? pick(random, "gaussian", "correlated:condition=10")
                  : pick(
                      random,
                      "gaussian",
                      "orthogonal",
                      "squared-uniform",
                      "geometric:condition=" + log(random, 2, 300),
                      "correlated:condition=" + log(random, 2, 1e4),
                      "correlated:variances=0 1 1 2 5"),
          teacher,
          pick(
              random,
              "gaussian:variance=" + log(random, 0.2, counts ? 1 : 8),
              "gauss-bernoulli:density=" + log(random, 0.05, 0.6),
              "rademacher",
              "atoms:values=-1 0 2,weights=1 6 1"),
          log(random, 0.1, 20),
          bayes
              ? Double.NaN
              : way < 0.24
                  ? ReplicaEquations.VANISHING
                  : way < 0.28 && !counts ? -1 : way < 0.32 ? 0 : log(random, 1e-5, 30));
    }

    private static String alignedEnsemble(SplittableRandom random, String teacher) {
      return teacher.startsWith("mixture") || random.nextBoolean()
          ? "correlated:"
              + pick(
                  random,
                  "condition=" + log(random, 2, 1e3),
                  "condition=" + log(random, 2, 100) + ",decay=" + log(random, 2, 5))
              + pick(
                  random, "", ",source=-0.5", ",source=" + log(random, 0.1, 1.5), ",log-source=1")
          : "random-features:ratio="
              + log(random, 0.3, 4)
              + ",activation="
              + pick(random, "tanh", "relu", "sign");
    }

    private static String pick(SplittableRandom random, String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private static double log(SplittableRandom random, double low, double high) {
      return Double.parseDouble(
          Numbers.rounded(low * Math.pow(high / low, random.nextDouble()), 3));
    }

    Row run(Sweep<?> sweep) {
      sweep
          .ensemble(Spec.parse(ensemble))
          .teacher(Spec.parse(teacher))
          .prior(Spec.parse(prior))
          .alpha(alpha);
      if (Double.isNaN(lambda)) {
        return sweep.bayes().run().rows().get(0);
      }
      sweep.loss(Spec.parse(loss)).penalty(Spec.parse(penalty));
      return (lambda < 0 ? sweep : sweep.lambda(lambda)).run().rows().get(0);
    }

    /** About so many entries, in columns that the listed variances share evenly. */
    Row simulate(double entries, int trials) {
      return run(
          ONSAGER.simulate().size(5 * (int) (Math.sqrt(entries / alpha) / 5)).trials(trials));
    }
  }

  /** The row finds its optimum at one α, and the thresholds come from a search over all α. */
  private static void checkOptimum(SoftAssertions softly, Row row, String name) {
    double optimal = row.number("optimalMse").orElse(Double.NaN);
    boolean better = optimal < row.get(Observable.MSE);
    softly.assertThat(optimal).as(name).isLessThanOrEqualTo(row.get(Observable.MSE));
    softly.assertThat(row.note().contains("better fixed point")).as(name).isEqualTo(better);
    double algorithmic = row.number("algorithmicThreshold").orElse(0);
    if (row.alpha() >= algorithmic || row.alpha() > row.number("informationThreshold").orElse(0)) {
      softly.assertThat(better).as(name + row).isEqualTo(row.alpha() < algorithmic);
    }
  }

  @Test
  void eachGivesAPointOrATrueReason() {
    SoftAssertions softly = new SoftAssertions();
    int points = 0;
    int reasons = 0;
    for (int index = 0; index < COUNT; index++) {
      Case each = Case.draw(index);
      Row theory = each.run(ONSAGER.theory());
      String name = each + " " + theory.note();
      boolean features = each.ensemble().startsWith("random-features");
      if (theory.note().contains("No theory")) {
        softly
            .assertThat(features && !List.of("ridge", "none").contains(each.penalty()))
            .as(name)
            .isTrue();
        continue;
      }
      if (!theory.converged()) {
        softly
            .assertThat(theory.note())
            .as(name)
            .containsPattern("No (finite|unique) optimum|No limit");
        if (reasons++ < SIMULATED) {
          softly.assertThat(each.simulate(4e4, 4).converged()).as(name).isFalse();
        }
        continue;
      }
      if (Double.isNaN(each.lambda())) {
        checkOptimum(softly, theory, name);
      }
      double size = theory.get(Observable.RHO) + theory.get(Observable.Q);
      if (features) {
        softly.assertThat(theory.number("mse")).as(name).isEmpty();
      } else {
        softly
            .assertThat(theory.get(Observable.MSE))
            .as(name)
            .isCloseTo(size - 2 * theory.get(Observable.M), within(1e-8 * size));
      }
      if (points++ < SIMULATED) {
        Row measured = each.simulate(SIMULATED > 10 ? 2e5 : 3e4, 10);
        softly.assertThat(measured.converged()).as(name + measured.note()).isTrue();
        for (Observable key :
            List.of(
                features ? Observable.Q : Observable.MSE,
                Observable.TEST_ERROR,
                Observable.SUPPORT)) {
          double expected = theory.get(key);
          softly
              .assertThat(measured.number(key.toString()).orElse(Double.NaN))
              .as(name + key)
              .isCloseTo(
                  expected,
                  within(4 * measured.standardError(key).orElse(0) + 0.02 * expected + 1e-9));
        }
      }
    }
    softly.assertAll();
  }
}
