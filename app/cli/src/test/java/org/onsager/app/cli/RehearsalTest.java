package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
  /** The launcher hides a failed rehearsal, so only this test would show it. */
  @Test
  @Tag("slow")
  void runsEveryCommand(@TempDir Path folder) {
    Path data = Path.of(System.getProperty("onsager.root"), "examples", "data");
    Rehearsal.main(new String[] {data.toString(), folder.toString()});
    assertThat(folder.resolve("report.html")).isNotEmptyFile();
  }
}
