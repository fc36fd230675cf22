package org.onsager.benchmarks.suite;

import java.util.concurrent.Callable;
import org.onsager.benchmarks.kernel.ScorerBenchmarks;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import picocli.CommandLine.Command;

/** Runs {@link ScorerBenchmarks}, with JMH's own table. */
@Command(
    name = "scorer",
    description = "Times the scorer on one row with JMH, and counts its garbage.")
public final class Scoring implements Callable<Integer> {
  @Override
  public Integer call() throws RunnerException, CommandLineOptionException {
    new Runner(new CommandLineOptions("-foe", "true", "-prof", "gc", "ScorerBenchmarks")).run();
    return 0;
  }
}
