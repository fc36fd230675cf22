package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.filter.NuMethod;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.sweep.Grid;

class ProgressBarTest extends CommandFixture {
  @Test
  void timeLeftFollowsThePaceAndTheLineIsErased() {
    StringWriter err = new StringWriter();
    long minute = 60_000_000_000L;
    try (ProgressBar bar =
        new ProgressBar(
            new Terminal(new StringWriter(), new PrintWriter(err)), new OutputOptions())) {
      bar.reached(1, 4);
      bar.draw(System.nanoTime() + 5 * minute);
      assertThat(err)
          .hasToString(
              "\r[#####---------------] Computing, 1 of 4 points, 5 min, about 15 min left");
      bar.stage("Reading", "Fitting").accept(1);
      bar.draw(System.nanoTime() + 6 * minute);
      assertThat(err.toString()).containsPattern("\rFitting, 6 min +$");
    }
    assertThat(err.toString()).containsPattern("\r +\r$");
  }

  @Test
  void readingAndTuningReportTheirShares() {
    Path data = file("data.csv", rows("x,y", 20_000, i -> i % 97 + "," + i % 89));
    List<Double> read = Collections.synchronizedList(new ArrayList<>());
    List<Double> tuned = Collections.synchronizedList(new ArrayList<>());
    Onsager.create()
        .fit(DataFile.of(data).withProgress(read::add))
        .target("y")
        .lambda(Grid.linear(1, 2, 5))
        .folds(3)
        .onShareDone(tuned::add)
        .run();
    assertThat(read).isSorted().endsWith(1.0).anyMatch(share -> share > 0 && share < 1);
    assertThat(tuned).hasSize(20).contains(0.05, 0.5, 1.0);
  }

  @Test
  void theSplitsOfAnApproximateKernelMakeOnePass() {
    Path data = file("data.csv", rows("x,y", 500, i -> i % 97 + "," + i % 97 / 10));
    List<Double> shares = new ArrayList<>();
    Onsager.create()
        .fit(DataFile.of(data))
        .target("y")
        .filter(new NuMethod(1))
        .kernel(new GaussianKernel(1))
        .centers(10)
        .onShareDone(shares::add)
        .run();
    assertThat(shares).containsExactly(0.2, 1.0);
  }
}
