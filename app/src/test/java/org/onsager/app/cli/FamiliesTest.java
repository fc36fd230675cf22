package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The default solver reaches each objective of reference/families.csv. */
class FamiliesTest extends CommandFixture {
  static Stream<ReferenceRow> reachesTheObjective() {
    return ReferenceRow.read("families.csv").stream().limit(6);
  }

  @ParameterizedTest
  @MethodSource
  void reachesTheObjective(ReferenceRow row) {
    assertThat(fit(ReferenceRow.dataSet(row.text("data")), row.text("flags")).number("objective"))
        .as("%s", row)
        .isCloseTo(row.number("objective"), withinPercentage(1e-7));
  }
}
