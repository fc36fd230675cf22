package org.onsager.benchmarks.contest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.onsager.benchmarks.accuracy.Rule;

class ToleranceSearchTest {
  private static final Rule RULE = Rule.atMost(2e-5, "error", 1, answer -> answer[0]);

  /** A peer whose error is its tolerance, and which takes 10 s. */
  private static List<Integer> decadesTried(int first, double cap)
      throws IOException, InterruptedException {
    return ToleranceSearch.run(
            (decade, left) ->
                new Attempt(
                    OptionalInt.of(decade),
                    10,
                    OptionalDouble.of(Math.pow(10, decade)),
                    Optional.empty()),
            RULE,
            first,
            cap)
        .stream()
        .map(attempt -> attempt.decade().getAsInt())
        .toList();
  }

  @Test
  void endsWithTheLoosestAccurateToleranceFromEitherSide()
      throws IOException, InterruptedException {
    assertThat(decadesTried(-3, 100)).containsExactly(-3, -4, -5);
    assertThat(decadesTried(-7, 100)).containsExactly(-7, -6, -4, -5);
  }

  @Test
  void startsNoRunThatWouldPassTheCap() throws IOException, InterruptedException {
    assertThat(decadesTried(-2, 25)).containsExactly(-2, -3);
  }
}
