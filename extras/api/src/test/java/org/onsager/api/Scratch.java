package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.onsager.api.ReleasedProgramsTest.DIABETES;
import static org.onsager.api.ReleasedProgramsTest.RELEASE;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An empty folder in which other JVMs run. */
record Scratch(Path folder) {
  /**
   * Runs the samples that are statements, beside the files that they name. Gives a line for each.
   */
  List<String> run(List<Samples.Sample> samples) throws IOException, InterruptedException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    assertThat(Samples.errors(samples, classes)).isEmpty();
    Files.createDirectories(folder.resolve("examples/data"));
    for (String name : List.of("train.csv", "test.csv", "new.csv", "examples/data/diabetes.csv")) {
      Files.copy(DIABETES, folder.resolve(name));
    }
    for (String name : List.of("my-plugin.jar", "log-cosh.jar")) {
      Files.copy(RELEASE.resolve("plugin.jar"), folder.resolve(name));
    }
    table("homes.csv", "area,district,y", i -> (40 + i) + "," + region(i) + "," + (3 * i + i % 7));
    table(
        "sales.csv",
        "date,region,price,units",
        i ->
            "2024-0%d-15,%s,%d,%d"
                .formatted(1 + i % 3, region(i), 1 + i % 11, 30 - i % 11 + i % 7));
    List<String> arguments = new ArrayList<>();
    arguments.addAll(List.of("-cp", classes + File.pathSeparator + Samples.CLASS_PATH));
    arguments.add(SampleRunner.class.getName());
    files(classes)
        .map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
        .filter(name -> name.matches(".*\\.Line\\d+\\.class"))
        .forEach(name -> arguments.add(name.replace(".class", "")));
    return java(arguments).stream().filter(line -> line.startsWith("ran ")).toList();
  }

  private static String region(int row) {
    return row % 2 == 0 ? "north" : "south";
  }

  void table(String name, String header, IntFunction<String> row) throws IOException {
    Files.write(
        folder.resolve(name),
        Stream.concat(Stream.of(header), IntStream.range(0, 120).mapToObj(row)).toList());
  }

  static Stream<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList().stream();
    }
  }

  /** The lines that a JVM prints in the scratch folder. It must succeed. */
  List<String> java(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as("%s", output).isZero();
    return output.lines().toList();
  }
}
