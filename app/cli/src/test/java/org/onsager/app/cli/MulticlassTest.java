package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Vectors;

/** One model per class against the rest, checked against separate fits of two classes. */
class MulticlassTest extends CommandFixture {
  private static final String THREE = "x,y|1,a|2,a|3,b|4,a|5,b|6,c|7,b|8,c|9,c";
  private static final List<String> LABELS = List.of("a", "b", "c");

  @Test
  void eachClassIsTunedAgainstTheRestAndProbabilitiesAreNormalised() throws IOException {
    Path path = folder.resolve("path.csv");
    Run all = fit(THREE, "--multiclass --penalty ridge --path " + path);
    Run predicted = predict("x|1", "");
    Files.writeString(
        model(),
        Files.readString(
            Path.of(
                System.getProperty("onsager.root"),
                "reference/files/multiclass-model-version-1.json")));
    Run fromSample = predict("x|1", "");
    double[] raw = new double[3];
    for (int k = 0; k < 3; k++) {
      String label = LABELS.get(k);
      Run one = fit(THREE.replace("," + label, ",1").replaceAll(",[abc]", ",0"), "--penalty ridge");
      assertThat(all.json().at("/classes/" + label + "/lambda").doubleValue())
          .isEqualTo(one.number("lambda"));
      raw[k] = 1 / (1 + Math.exp(-one.number("intercept") - one.coefficient("x")));
    }
    for (int k = 0; k < 3; k++) {
      String key = "/0/probabilities/" + LABELS.get(k);
      assertThat(predicted.json().at(key).doubleValue())
          .isCloseTo(raw[k] / Vectors.sum(raw), CLOSE);
      assertThat(fromSample.json().at(key).doubleValue())
          .isCloseTo(raw[k] / Vectors.sum(raw), within(1e-5));
    }
    assertThat(column(predicted, "probability")[0]).isCloseTo(raw[0] / Vectors.sum(raw), CLOSE);
    assertThat(predicted.err()).contains("normalised");
    assertThat(Files.readAllLines(path).stream().map(line -> line.split(",", 2)[0]).distinct())
        .containsExactly("class", "a", "b", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--lambda 0.01",
        "--loss hinge --penalty ridge --lambda 0.01,0.1 --folds 3",
        "--filter tikhonov --kernel gaussian --lambda 0.01"
      })
  void testErrorIsTheShareOfWrongLabels(String flags) {
    String corners = "u,v,y|9,0,1|8,1,1|9,1,1|0,9,2|1,8,2|1,9,2|0,0,30|1,0,30|0,1,30";
    String test = "u,v,y|9,0,1|0,9,2|0,0,30|0,0,1";
    assertThat(
            fit(corners, "--multiclass " + flags + " --test " + file("test.csv", test))
                .number("testError"))
        .isCloseTo(0.25, CLOSE);
    Run predicted = predict(test, "");
    assertThat(column(predicted, "prediction")).containsExactly(1, 2, 30, 30);
    assertThat(predicted.json().get(0).has("probabilities"))
        .isEqualTo(flags.startsWith("--lambda"));
    fit(corners, "--multiclass " + flags + " --test " + file("test.csv", "u,v,y|0,0,4"))
        .refused("the classes are 1, 2, 30");
  }

  @Test
  void probabilitiesSurviveUnderflow() throws IOException {
    fit(THREE, "--multiclass --lambda 100").succeeded();
    Files.writeString(
        model(),
        Files.readString(model()).replaceAll("\"intercept\": -[0-9.]+", "\"intercept\": -5000"));
    assertThat(column(predict("x|1", ""), "probability")[0]).isCloseTo(1.0 / 3, CLOSE);
  }

  @Test
  void quantityOrSingleClassIsRefused() {
    fit(
            "x,y|"
                + IntStream.range(0, 50)
                    .mapToObj(i -> i + "," + i)
                    .collect(Collectors.joining("|")),
            "--multiclass")
        .refused("too many classes");
    fit("x,y|1,a|2,a", "--multiclass").refused("only one class");
  }
}
