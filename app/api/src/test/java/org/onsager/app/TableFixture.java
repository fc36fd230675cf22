package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Spec;

/** A scratch folder, and short ways to fit text. In data, "|" stands for a line break. */
abstract class TableFixture {
  static final Onsager ONSAGER = Onsager.create();

  /** The lasso at λ = 0.5 has slope 1.5 and intercept 3. */
  static final String D = "x,y|-1,0|-1,2|1,4|1,6";

  static final Spec NONE = Spec.of("none");
  static final Spec RIDGE = Spec.of("ridge");
  static final Spec POISSON = Spec.of("poisson");
  static final Offset<Double> CLOSE = within(1e-7);

  @TempDir Path folder;

  Path file(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text.replace('|', '\n') + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  DataFile table(String data) {
    return DataFile.of(file("data.csv", data));
  }

  /** A fit of the column y. */
  Fitting fit(String data) {
    return ONSAGER.fit(table(data)).target("y");
  }

  static double coefficient(FitResult result, String column) {
    return result.model().coefficients().get(column);
  }

  static double risk(FitResult result) {
    return result.risk().orElseThrow().risk().value();
  }

  /** What the model predicts once it has been saved and read. */
  static List<Prediction> predict(FitResult result, Path data) {
    return ONSAGER.parseModel(result.model().toJson()).predict(data).stream()
        .map(row -> row.prediction().orElseThrow())
        .toList();
  }

  double[] predict(FitResult result, String data) {
    return predict(result, file("new.csv", data)).stream().mapToDouble(Prediction::value).toArray();
  }

  static void assertRefused(Runnable call, String... words) {
    assertThatThrownBy(call::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(words);
  }

  /** A header, and a row for each i from 0. */
  static String rows(String header, int count, IntFunction<String> row) {
    return header + "|" + IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("|"));
  }
}
