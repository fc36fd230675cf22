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
    if (isDue()) {
      int filled = (int) (WIDTH * done / Math.max(1, total));
      draw(
          String.format(
              Locale.ROOT,
              "[%s%s] %d of %d points",
              "#".repeat(filled),
              "-".repeat(WIDTH - filled),
              (int) (done + 1e-9),
              total));
    }
  }

  /** For work whose end is not known in advance. */
  void show(String state) {
    if (isDue()) {
      draw(state);
    }
  }

  private boolean isDue() {
    return visible && (length == 0 || System.nanoTime() - drawn >= NANOS_BETWEEN_DRAWINGS);
  }

  private void draw(String state) {
    drawn = System.nanoTime();
    String line = state + ", " + (drawn - start) / 1_000_000_000 + " s";
    length = Math.max(length, line.length());
    err.print("\r" + line + " ".repeat(length - line.length()));
    err.flush();
  }

  @Override
  public void close() {
    if (length > 0) {
      err.print("\r" + " ".repeat(length) + "\r");
      err.flush();
    }
  }
}
