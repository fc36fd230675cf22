package org.onsager.benchmarks.program;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.benchmarks.data.Doubles;
import org.onsager.benchmarks.data.Inputs;
import org.onsager.benchmarks.data.SamplesFile;

/**
 * A timed program's side of the protocol, which the Python and R scripts follow too.
 *
 * <p>The arguments are {@code METHOD FOLDER TOLERANCE SECONDS SEED}, or {@code idle} to start and
 * do nothing. The program reads the folder's {@link Inputs}, creates the file {@code started}, and
 * runs the method again and again until SECONDS have passed, at most 20 times. Then it writes the
 * file {@code answer}, as {@link Doubles}: the quickest time, the peak of its Java heap or NaN, and
 * the result.
 */
public record Assignment(String method, Path folder, double tolerance, double seconds, long seed) {
  /**
   * In Java the first run compiles the code, so SECONDS count from its end. It is the only run if
   * it took so many times SECONDS.
   */
  public static final int WARM_UP_ALLOWANCE = 3;

  private static final int MAX_RUNS = 20;

  /** Empty if the program is to stay idle. */
  static Optional<Assignment> parse(String[] arguments) {
    return arguments[0].equals("idle")
        ? Optional.empty()
        : Optional.of(
            new Assignment(
                arguments[0],
                Path.of(arguments[1]),
                Double.parseDouble(arguments[2]),
                Double.parseDouble(arguments[3]),
                Long.parseLong(arguments[4])));
  }

  Samples training() throws IOException {
    return SamplesFile.read(folder.resolve("training"));
  }

  Samples test() throws IOException {
    return SamplesFile.read(folder.resolve("test"));
  }

  double[] numbers() throws IOException {
    return Doubles.read(folder.resolve("numbers"));
  }

  /** Times a task. Turning its result into numbers is not timed. */
  <T> void time(Supplier<T> task, Function<T, Stream<double[]>> numbers) throws IOException {
    Files.createFile(folder.resolve("started"));
    double quickest = Double.POSITIVE_INFINITY;
    double spent = 0;
    for (int run = 1; ; run++) {
      long start = System.nanoTime();
      T result = task.get();
      double elapsed = (System.nanoTime() - start) / 1e9;
      quickest = Math.min(quickest, elapsed);
      spent += run == 1 ? 0 : elapsed;
      if (run == 1 ? elapsed >= WARM_UP_ALLOWANCE * seconds : run == MAX_RUNS || spent >= seconds) {
        double[] head = {quickest, peakHeap()};
        Doubles.write(
            folder.resolve("answer"), Stream.concat(Stream.of(head), numbers.apply(result)));
        return;
      }
    }
  }

  /** The sum of each generation's peak, so never less than the most that was alive at once. */
  private static double peakHeap() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToDouble(pool -> (double) pool.getPeakUsage().getUsed())
        .sum();
  }
}
