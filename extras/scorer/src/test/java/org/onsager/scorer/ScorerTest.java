package org.onsager.scorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.onsager.scorer.json.JsonValue;

class ScorerTest {
  private static final Pattern VALUE =
      Pattern.compile(
          "(?<key>\"[^\"]*\": )?(?<value>\"[^\"]*\"|[-\\d][-+.\\deE]*|true|false|null|[\\[{])");

  private static String sample() throws IOException {
    return Files.readString(
        Path.of(System.getProperty("onsager.root"), "reference/files/model-version-3.json"));
  }

  @Test
  void predictsFromTheFormulaAndNotTheName() throws IOException {
    Map<String, Object> row = Map.of("b", 2, "region", "west", "years", 3);
    JsonValue predictor = JsonValue.parse(sample()).get("predictor");
    JsonValue slopes = predictor.get("coefficients");
    double link =
        predictor.get("intercept").number()
            + 2 * slopes.get("b").number()
            + slopes.get("region=west").number()
            + Math.log(2) * slopes.get("log(b)").number()
            + Math.log(3);
    assertThat(Scorer.parse(sample()).predict(row).value())
        .isCloseTo(Math.exp(link), withinPercentage(1e-12));
    assertThat(Scorer.parse(sample().replace("exp(x)", "x * x")).predict(row).value())
        .isCloseTo(link * link, withinPercentage(1e-11));
  }

  @Test
  void namesWhatItCannotOpen() throws IOException {
    String whole = sample();
    assertThatThrownBy(() -> Scorer.parse(whole.substring(0, whole.length() / 2)))
        .hasMessageContaining("damaged");
    assertThatThrownBy(() -> Scorer.parse(whole.replace("\"version\": 3", "\"version\": 4")))
        .hasMessageContainingAll("version 4", "Upgrade");
    assertThatThrownBy(() -> Scorer.parse(whole.replace("exp(x)", "ex(x)")))
        .hasMessageContainingAll("family.mean", "'ex'");
    assertThatThrownBy(() -> Scorer.parse(whole.replace("\"variance\"", "\"varience\"")))
        .hasMessageContaining("Did you mean 'variance'");
  }

  /** Up to the provenance, which changes no prediction. */
  @Test
  void refusesEveryMisspeltKeyAndEveryValueOfAnotherType() throws IOException {
    String whole = sample();
    Matcher found = VALUE.matcher(whole).region(1, whole.indexOf("\"provenance\""));
    int places = 0;
    for (; found.find(); places++) {
      if (found.group("key") != null) {
        assertRefused(
            whole.substring(0, found.start() + 1) + "_" + whole.substring(found.start() + 1),
            found);
      }
      String value = found.group("value");
      for (String other : List.of("\"x\"", "-1", "true", "[]", "{}")) {
        if (!value.matches("[\\[{]") && type(other) != type(value)) {
          assertRefused(
              whole.substring(0, found.start("value")) + other + whole.substring(found.end()),
              found);
        }
      }
    }
    assertThat(places).isGreaterThan(60);
  }

  private static char type(String value) {
    return value.matches("[-\\d].*") ? '0' : value.equals("false") ? 't' : value.charAt(0);
  }

  private static void assertRefused(String damaged, Matcher place) {
    assertThatThrownBy(() -> Scorer.parse(damaged), "at %s", place.group())
        .isInstanceOf(ScoringException.class);
  }
}
