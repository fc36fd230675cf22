package org.onsager.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.benchmarks.data.TuningProblem;

@Tag("slow")
class TuningSweepTest {
  /** The sweep's first problems, two of each kind. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void theDefaultModelIsAsGoodAsThatOfTheWholePath(int seed) {
    TuningProblem problem = TuningProblem.draw(seed);
    assertThat(TuningSweep.ratio(problem)).as("%s", problem).isLessThanOrEqualTo(TuningSweep.LIMIT);
  }
}
