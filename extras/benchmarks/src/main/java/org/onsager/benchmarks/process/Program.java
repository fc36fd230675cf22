package org.onsager.benchmarks.process;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.onsager.benchmarks.data.Checkout;
import org.onsager.benchmarks.program.Assignment;

/**
 * How to start a program that follows the protocol of {@link Assignment}.
 *
 * @param command for timing it
 * @param leanCommand for measuring its memory; for a script, the same
 */
public record Program(List<String> command, List<String> leanCommand) {
  /**
   * A JVM with room to spare collects late, and its size says little. With these options the heap
   * grows only by what survives a collection, plus 5%.
   */
  private static final List<String> LEAN =
      List.of(
          "-XX:+UseSerialGC",
          "-Xms8m",
          "-Xmn4m",
          "-XX:MinHeapFreeRatio=5",
          "-XX:MaxHeapFreeRatio=10");

  /** The collector that the launcher uses. */
  private static final List<String> ROOMY = List.of("-XX:+UseParallelGC", "-XX:MaxNewSize=64m");

  public static Program java(Class<?> main, String... options) {
    return new Program(java(main, ROOMY, options), java(main, LEAN, options));
  }

  private static List<String> java(Class<?> main, List<String> collector, String... options) {
    return Stream.of(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:MaxRAMPercentage=80",
                "-D" + Checkout.PROPERTY + "=" + Checkout.resolve("")),
            collector,
            List.of(options),
            List.of("-cp", System.getProperty("java.class.path"), main.getName()))
        .flatMap(List::stream)
        .toList();
  }

  /** A script of the {@code peers} folder, under an interpreter of a conda environment. */
  public static Program script(Path environment, String interpreter, String script) {
    List<String> command =
        List.of(
            environment.resolve("bin").resolve(interpreter).toString(),
            Checkout.resolve("extras/benchmarks/peers").resolve(script).toString());
    return new Program(command, command);
  }

  public boolean isJava() {
    return !command.equals(leanCommand);
  }
}
