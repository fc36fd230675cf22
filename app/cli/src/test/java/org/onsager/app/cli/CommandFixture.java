package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.io.TempDir;

/**
 * A scratch folder, and short ways to run commands on text. In data, "|" stands for a line break.
 */
abstract class CommandFixture {
  /** The lasso at λ = 0.5 has slope 1.5 and intercept 3. */
  static final String D = "x,y|-1,0|-1,2|1,4|1,6";

  static final Offset<Double> CLOSE = within(1e-7);

  @TempDir Path folder;

  Path file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text.replace('|', '\n') + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path model() {
    return folder.resolve("model.json");
  }

  /** Fits the column y, saves the model, and prints JSON. */
  Run fit(String data, String flags) {
    return fit(file("data.csv", data), "--target y " + flags);
  }

  Run fit(Path data, String flags) {
    return run(flags, "fit", data, "--model", model(), "--format", "json");
  }

  Run predict(String data, String flags) {
    return run(flags, "predict", model(), file("new.csv", data), "--format", "json");
  }

  static double[] column(Run predictions, String key) {
    return predictions
        .json()
        .valueStream()
        .mapToDouble(row -> row.required(key).doubleValue())
        .toArray();
  }

  static Run run(String flags, Object... arguments) {
    return Run.of(
        Stream.concat(
                Arrays.stream(arguments),
                Arrays.stream(flags.split(" ")).filter(flag -> !flag.isEmpty()))
            .toArray());
  }

  /** A header, and a row for each i from 0. */
  static String rows(String header, int count, IntFunction<String> row) {
    return header + "|" + IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("|"));
  }
}
