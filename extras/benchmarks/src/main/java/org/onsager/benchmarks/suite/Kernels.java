package org.onsager.benchmarks.suite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.onsager.benchmarks.kernel.KernelBenchmarks;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs {@link KernelBenchmarks}. JMH's own log goes to standard error. */
@Command(name = "kernels", description = "Times the kernels of both back ends with JMH.")
public final class Kernels implements Callable<Integer> {
  @Parameters(paramLabel = "JMH_ARGUMENT", description = "After --, such as: -- gram -f 3")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws RunnerException, CommandLineOptionException {
    List<String> strict =
        Stream.concat(Stream.of("-foe", "true", "-e", "Scorer"), arguments.stream()).toList();
    Runner runner =
        new Runner(
            new CommandLineOptions(strict.toArray(String[]::new)),
            OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL));
    Map<String, Map<String, Double>> times = new TreeMap<>();
    for (RunResult result : runner.run()) {
      times
          .computeIfAbsent(result.getPrimaryResult().getLabel(), kernel -> new HashMap<>())
          .put(result.getParams().getParam("backEnd"), result.getPrimaryResult().getScore());
    }
    Markdown.header("Kernel | Accelerated, µs | Portable, µs | Ratio");
    times.forEach(
        (kernel, byBackEnd) -> {
          double fast = byBackEnd.getOrDefault(KernelBenchmarks.ACCELERATED, Double.NaN);
          double plain = byBackEnd.getOrDefault(KernelBenchmarks.PORTABLE, Double.NaN);
          Markdown.row(
              Markdown.code(kernel),
              Markdown.number(fast),
              Markdown.number(plain),
              Markdown.ratio(plain / fast));
        });
    return 0;
  }
}
