package org.onsager.benchmarks.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The comparison's tasks, with nothing to install. */
@Command(name = "alone", description = "Runs the same tasks without the peers.")
public final class Alone implements Callable<Integer> {
  @Parameters(paramLabel = "TASK", description = "Default: all.")
  private List<String> tasks = new ArrayList<>();

  @Mixin private Comparison comparison = new Comparison();

  @Override
  public Integer call() throws InterruptedException {
    return comparison.run(Optional.empty(), tasks);
  }
}
