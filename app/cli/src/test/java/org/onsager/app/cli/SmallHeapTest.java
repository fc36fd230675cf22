package org.onsager.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line in a JVM of its own, whose heap is small beside the file. */
class SmallHeapTest {
  @TempDir Path folder;

  private String run(String heap, String command) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of(heap, "-XX:TieredStopAtLevel=1"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of(command.split(" ")));
    Process java =
        new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true).start();
    try (InputStream output = java.getInputStream()) {
      return new String(output.readAllBytes(), UTF_8);
    }
  }

  /** The rows repeat, so a few packed bytes hold very many. */
  private void write(String name, int columns, int rows) throws IOException {
    StringBuilder header = new StringBuilder("y");
    StringBuilder hundred = new StringBuilder();
    for (int j = 1; j < columns; j++) {
      header.append(",x").append(j);
    }
    for (int cell = 0; cell < 100 * columns; cell++) {
      hundred.append(cell % columns == 0 ? '\n' : ',').append(cell * cell % 97);
    }
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      out.write((header + hundred.toString().repeat(rows / 100)).getBytes(UTF_8));
    }
  }

  @Test
  @Tag("slow")
  void aRefusalHasTheWholeFilesEstimateAndAHeapThatDoes() throws IOException {
    write("wide.gz", 48, 150_000);
    String fit = "fit wide.gz --target y --lambda 1";
    String refusal = run("-Xmx32m", fit);
    Matcher parts =
        Pattern.compile("as a whole, needs about (\\S+) GB.*(-Xmx\\w+)").matcher(refusal);
    assertThat(parts.find()).as(refusal).isTrue();
    assertThat(Double.parseDouble(parts.group(1)))
        .isCloseTo(150_000 * (24 * 50 + 900) / 1e9, withinPercentage(15));
    assertThat(run(parts.group(2), fit)).contains("(intercept)");
  }

  @Test
  @Tag("slow")
  void evaluateKeepsNoRows() throws IOException {
    write("short.gz", 2, 100);
    write("long.gz", 2, 1_000_000);
    run("-Xmx48m", "fit short.gz --target y --lambda 0 --model model.json");
    assertThat(run("-Xmx48m", "evaluate model.json long.gz --format json"))
        .containsPattern("\"rows\" ?: 1000000");
  }
}
