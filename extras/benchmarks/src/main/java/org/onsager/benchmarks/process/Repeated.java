package org.onsager.benchmarks.process;

import java.util.Optional;
import org.onsager.app.cli.Host;
import org.onsager.app.cli.Main;

/**
 * Runs a command again and again in one JVM, and prints the quickest seconds as the last line.
 * {@code files/everyday.py} calls it.
 */
final class Repeated {
  private static final int RUNS = 6;

  private Repeated() {}

  public static void main(String[] command) {
    Host host = new Host(plugins -> binder -> {}, Optional.empty());
    long quickest = Long.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      long began = System.nanoTime();
      if (Main.run(host, command) != 0) {
        throw new IllegalStateException("The command failed.");
      }
      quickest = Math.min(quickest, System.nanoTime() - began);
    }
    System.out.println(quickest / 1e9);
  }
}
