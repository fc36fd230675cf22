package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** No command succeeds with a prediction that is not finite. */
class OverflowTest extends CommandFixture {
  private static final String TIMES = "x,e,y|0,1,5|0,1,3|1,1,4|1,1,1|0,0,6|1,1,2";

  private void setSlope(String slope) throws IOException {
    Files.writeString(
        model(), Files.readString(model()).replaceFirst("\"x\": [-0-9.eE]+", "\"x\": " + slope));
  }

  @Test
  void aCoefficientAtTheEndOfTheRangeIsRefused() throws IOException {
    fit(D, "--lambda 0.5").succeeded();
    setSlope("1e308");
    predict("x|1", "").refused("predictor.coefficients.x", "overflow");
    run("", "evaluate", model(), file("test.csv", D)).refused("predictor.coefficients.x");
    run("", "export", model(), "--output", folder.resolve("m.onnx"))
        .refused("predictor.coefficients.x");
  }

  @Test
  void anErrorThatOverflowsIsRefused() throws IOException {
    fit(D, "--lambda 0.5").succeeded();
    setSlope("1e200");
    run("", "evaluate", model(), file("test.csv", D)).failed(3, "not a finite number");
  }

  @Test
  void anIntervalThatOverflowsIsRefused() {
    fit(rows("x,y", 60, i -> i % 2 + "," + (1 + i % 7) * (1 + 9 * (i % 2))), "--loss gamma")
        .succeeded();
    predict("x|200", "").succeeded();
    predict("x|200", "--interval 0.8").failed(3, "not a finite number");
  }

  @Test
  void aHazardOverflowsOnlyBesideItsBaseline() throws IOException {
    fit(TIMES.replace("|0,", "|5000,").replace("|1,", "|5001,"), "--event e --penalty none")
        .succeeded();
    Run far = run("--format csv --times 3", "predict", model(), file("far.csv", "x|5001"));
    assertThat(far.succeeded().out()).doesNotContain("Infinity");
    setSlope("1e200");
    predict("x|1", "").failed(3, "not a finite number");
  }
}
