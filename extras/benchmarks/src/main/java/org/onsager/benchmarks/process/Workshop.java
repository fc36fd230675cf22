package org.onsager.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A temporary folder, and one process at a time that works in it under GNU time. */
public final class Workshop implements AutoCloseable {
  private static final long POLL_MILLISECONDS = 50;

  private final Path folder;

  public Workshop() throws IOException {
    this.folder = Files.createTempDirectory("onsager-benchmark");
  }

  public Path folder() {
    return folder;
  }

  /** Runs a command to its end. Its standard output is dropped. */
  public Usage run(List<String> command) throws IOException, InterruptedException {
    return run(command, Double.POSITIVE_INFINITY).orElseThrow();
  }

  /**
   * Empty if the command was stopped, so many seconds after it created the file {@code started}.
   */
  public Optional<Usage> run(List<String> command, double cap)
      throws IOException, InterruptedException {
    Path started = folder.resolve("started");
    Path peak = folder.resolve("peak");
    Files.deleteIfExists(started);
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of("time", "-f", "%M", "-o", peak.toString()), command.stream())
                    .toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(folder.resolve("errors").toFile());
    long start = System.nanoTime();
    Process process = builder.start();
    try {
      while (process.isAlive() && !Files.exists(started)) {
        process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
      }
      if (!process.waitFor((long) (1000 * cap), TimeUnit.MILLISECONDS)) {
        return Optional.empty();
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      if (process.exitValue() != 0) {
        String errors = Files.readString(folder.resolve("errors"));
        throw new IOException(
            command.get(0) + " ended with status " + process.exitValue() + ":\n" + errors);
      }
      return Optional.of(
          new Usage(seconds, 1024 * Double.parseDouble(Files.readString(peak).strip())));
    } finally {
      // GNU time ends when its child has, so the next timing has the machine to itself.
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.waitFor();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
