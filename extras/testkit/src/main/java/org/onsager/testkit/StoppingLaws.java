package org.onsager.testkit;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.plugin.Context;
import org.onsager.core.validation.Risk;

/** The laws of a stopping rule, on a training run whose true test error is known. */
record StoppingLaws(StoppingRule rule, Context context) {
  private static final int LONG_RUN = 1000;

  /** Room for a cautious rule, such as one that gives up a standard error. */
  private static final double LEEWAY = 1.25;

  List<Law> all() {
    return List.of(
        law(
            "stage in range",
            (training, stop) ->
                Expect.that(
                    stop.stage() >= 0 && stop.stage() <= training.lastStage(),
                    "it chooses stage {}",
                    stop.stage())),
        Law.forAll(
            "decides something",
            1,
            StoppingLaws::runs,
            runs ->
                Expect.that(
                    runs.stream()
                        .anyMatch(
                            run ->
                                choose(rule, run).filter(StoppingRule.Stop::settled).isPresent()),
                    "it settles on none of them")),
        law("estimated risk", StoppingLaws::riskIsSound),
        law("repeatable", (training, stop) -> expectSame(rule, training, stop)),
        law(
            "specification",
            (training, stop) ->
                expectSame(Expect.rebuilt(StoppingRule.KIND, rule, context), training, stop)));
  }

  private static List<ModelTraining> runs(RandomGenerator random) {
    int rows = random.nextInt(30, 50);
    double noise = random.nextDouble(0.5, 1);
    return List.of(
        new ModelTraining(rows, LONG_RUN, noise, true),
        new ModelTraining(rows, LONG_RUN, noise, false),
        new ModelTraining(rows, 1, noise / 100, true),
        new ModelTraining(rows, 3, noise / 100, true));
  }

  private Law law(String name, BiConsumer<ModelTraining, StoppingRule.Stop> property) {
    return Law.forEach(
        name,
        StoppingLaws::runs,
        training -> choose(rule, training).ifPresent(stop -> property.accept(training, stop)));
  }

  /** Empty if the rule declines in one of the two proper ways. */
  private static Optional<StoppingRule.Stop> choose(StoppingRule rule, ModelTraining training) {
    try {
      return Optional.of(rule.choose(training));
    } catch (InvalidInputException | NoAnswerException e) {
      return Optional.empty();
    }
  }

  /**
   * A rule that estimates the risk gets it about right, and knows whether it has seen the least.
   */
  private static void riskIsSound(ModelTraining training, StoppingRule.Stop stop) {
    if (stop.risk().isEmpty()) {
      return;
    }
    Risk risk = stop.risk().get();
    double actual = training.testError(stop.stage());
    Expect.that(
        Expect.among(risk.value(), 0, actual / LEEWAY, actual * LEEWAY),
        "it expects the error {} at stage {}, where the test error is {}",
        risk.value(),
        stop.stage(),
        actual);
    double least =
        IntStream.rangeClosed(0, 300).mapToDouble(training::testError).min().orElseThrow();
    Expect.that(
        !stop.settled() || actual <= LEEWAY * least,
        "it is settled on stage {} with test error {}, although {} can be had",
        stop.stage(),
        actual,
        least);
  }

  private static void expectSame(
      StoppingRule other, ModelTraining training, StoppingRule.Stop stop) {
    Optional<StoppingRule.Stop> again = choose(other, training);
    Expect.that(again.equals(Optional.of(stop)), "it decides {} and then {}", stop, again);
  }
}
