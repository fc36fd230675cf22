package org.onsager.app.cli;

import java.io.PrintWriter;
import java.util.Locale;
import org.onsager.app.sweep.Progress;

/** One line of progress on standard error, if that is a terminal. It is erased on closing. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 30;
  private static final long NANOS_BETWEEN_DRAWINGS = 50_000_000;

  private final PrintWriter err;
  private final boolean visible;
  private final long start = System.nanoTime();
  private long drawn;
  private int length;

  ProgressBar(Terminal terminal, OutputOptions output) {
    this.err = terminal.err();
    this.visible = !output.quiet && Boolean.getBoolean("onsager.stderr.terminal");
  }

  @Override
  public void reached(double done, int total) {
    long now = System.nanoTime();
    if (!visible || (length > 0 && now - drawn < NANOS_BETWEEN_DRAWINGS)) {
      return;
    }
    int filled = (int) (WIDTH * done / Math.max(1, total));
    String line =
        String.format(
            Locale.ROOT,
            "[%s%s] %d of %d points, %d s",
            "#".repeat(filled),
            "-".repeat(WIDTH - filled),
            (int) (done + 1e-9),
            total,
            (now - start) / 1_000_000_000);
    err.print("\r" + line);
    err.flush();
    drawn = now;
    length = line.length();
  }

  @Override
  public void close() {
    if (length > 0) {
      err.print("\r" + " ".repeat(length) + "\r");
      err.flush();
    }
  }
}
