package org.onsager.app.cli;

import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.DoubleConsumer;
import org.onsager.app.sweep.Progress;

/**
 * One line of progress on standard error, if that is a terminal. A timer draws it, so that it moves
 * during work that reports nothing. It is erased on closing.
 */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 20;
  private static final long DELAY_MILLIS = 700;
  private static final long PERIOD_MILLIS = 200;

  /** A smaller share of a stage says little of its pace. */
  private static final double MIN_SHARE = 0.03;

  private final PrintWriter err;
  private final Timer timer = new Timer("onsager-progress", true);
  private final long start = System.nanoTime();
  private long stageStart = start;
  private String stage = "Working";
  private String detail = "";
  private double share = Double.NaN;
  private int length;
  private boolean closed;

  ProgressBar(Terminal terminal, OutputOptions output) {
    this(terminal, output, true);
  }

  /** It is not wanted where results stream to the same terminal. */
  ProgressBar(Terminal terminal, OutputOptions output, boolean wanted) {
    this.err = terminal.err();
    if (wanted && !output.quiet && Boolean.getBoolean("onsager.stderr.terminal")) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              draw(System.nanoTime());
            }
          },
          DELAY_MILLIS,
          PERIOD_MILLIS);
    }
  }

  @Override
  public void reached(double done, int total) {
    show(
        "Computing",
        ", " + (int) (done + 1e-9) + " of " + total + " points",
        done / Math.max(1, total));
  }

  /** Hears the share of a stage that is done. Once it is complete, the next stage is shown. */
  DoubleConsumer stage(String name, String next) {
    return done -> show(done < 1 ? name : next, "", done < 1 ? done : Double.NaN);
  }

  /** The share is NaN if the stage's end is not known. One that falls far begins the stage anew. */
  synchronized void show(String name, String more, double done) {
    if (!name.equals(stage) || done < share / 2) {
      stageStart = System.nanoTime();
    }
    stage = name;
    detail = more;
    share = done;
  }

  /** As it is at this time of {@link System#nanoTime}. */
  synchronized void draw(long now) {
    if (closed) {
      return;
    }
    String line = stage + detail + ", " + clock((now - start) / 1e9);
    if (!Double.isNaN(share)) {
      int filled = (int) (WIDTH * Math.max(0, Math.min(1, share)));
      line = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + line;
    }
    if (share >= MIN_SHARE && share < 1) {
      line += ", about " + clock(Math.ceil((now - stageStart) / 1e9 * (1 / share - 1))) + " left";
    }
    length = Math.max(length, line.length());
    err.print("\r" + line + " ".repeat(length - line.length()));
    err.flush();
  }

  private static String clock(double seconds) {
    return seconds < 120 ? (long) seconds + " s" : Math.round(seconds / 60) + " min";
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (length > 0) {
      err.print("\r" + " ".repeat(length) + "\r");
      err.flush();
    }
  }
}
