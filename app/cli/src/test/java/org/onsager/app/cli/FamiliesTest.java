package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * The default solver reaches each objective of reference/families.csv, and each value of
 * reference/joint.
 */
class FamiliesTest extends CommandFixture {
  static Stream<ReferenceRow> reachesTheObjective() {
    return ReferenceRow.read("families.csv").stream();
  }

  @ParameterizedTest
  @MethodSource
  void reachesTheObjective(ReferenceRow row) {
    assertThat(fit(ReferenceRow.dataSet(row.text("data")), row.text("flags")).number("objective"))
        .as("%s", row)
        .isCloseTo(row.number("objective"), withinPercentage(1e-7));
  }

  static Stream<List<ReferenceRow>> agreesWithR() {
    return ReferenceRow.read("joint/outside.csv").stream()
        .collect(
            Collectors.groupingBy(
                row -> row.text("flags"), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  @ParameterizedTest
  @MethodSource
  void agreesWithR(List<ReferenceRow> values) {
    String flags = values.get(0).text("flags");
    Path data = ReferenceRow.FOLDER.resolve("joint/data.csv");
    String unused =
        Stream.of("w", "o", "site", "time", "event", "class", "u", "v")
            .filter(name -> !List.of(flags.split(" ")).contains(name))
            .collect(Collectors.joining(","));
    JsonNode fit = fit(data, flags + " --ignore " + unused).json();
    JsonNode predicted =
        run(
                flags.contains("cox") ? "--times 3,10.5" : "",
                "predict",
                model(),
                data,
                "--format",
                "json")
            .json();
    for (ReferenceRow value : values) {
      String pointer = value.text("pointer");
      assertThat((pointer.matches("/\\d.*") ? predicted : fit).requiredAt(pointer).doubleValue())
          .as("%s", value)
          .isCloseTo(value.number("value"), within(1e-6));
    }
  }

  @Test
  void coxOnVeteranIsCoxph() {
    Path veteran = ReferenceRow.dataSet("veteran.csv");
    Run run = fit(veteran, "--target time --event status --penalty none");
    assertThat(run.coefficient("karno")).isCloseTo(-0.03281533, within(1e-8));
    assertThat(run.json().requiredAt("/standardErrors/coefficients/karno").doubleValue())
        .isCloseTo(0.005507757, within(1e-9));
    assertThat(run.number("concordance")).isCloseTo(0.7360291, CLOSE);
    assertThat(run("--times 0,30,100 --format csv", "predict", model(), veteran).succeeded().out())
        .startsWith("prediction,link,survival=0,survival=30,survival=100")
        .containsPattern(",1,0.889664\\d+,0.686978");
  }
}
