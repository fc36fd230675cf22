package org.onsager.benchmarks.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The comparison with the peers. */
@Command(
    name = "peers",
    description = "Times Onsager beside its peers, on the same data and at equal accuracy.")
public final class Peers implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "ENVIRONMENT",
      description = "The conda folder of the peers.")
  private Path environment = Path.of("");

  @Parameters(index = "1..*", paramLabel = "TASK", description = "Default: all.")
  private List<String> tasks = new ArrayList<>();

  @Mixin private Comparison comparison = new Comparison();

  @Override
  public Integer call() throws InterruptedException {
    return comparison.run(Optional.of(Options.requireEnvironment(environment)), tasks);
  }
}
