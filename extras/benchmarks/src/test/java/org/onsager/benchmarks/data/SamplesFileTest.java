package org.onsager.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.algorithms.fit.Samples;

class SamplesFileTest {
  @Test
  void denseAndSparseSamplesComeBackUnchanged(@TempDir Path folder) throws IOException {
    for (Design design : List.of(Designs::correlated, Designs.sparse(0.2))) {
      Samples written = new Workload(design, 12, 7, 7, false).training(1);
      SamplesFile.write(folder.resolve("samples"), written);
      Samples read = SamplesFile.read(folder.resolve("samples"));
      assertThat(read.labels()).isEqualTo(written.labels());
      assertThat(read.features()).hasSameClassAs(written.features());
      for (int j = 0; j < 7; j++) {
        assertThat(read.features().column(j)).isEqualTo(written.features().column(j));
      }
    }
  }
}
