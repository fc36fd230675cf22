package org.onsager.benchmarks.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.LinearModel;

/** Linear models as plain numbers: each one's intercept, then its coefficients. */
public final class Models {
  private Models() {}

  public static Stream<double[]> flatten(List<LinearModel> models) {
    return models.stream()
        .flatMap(model -> Stream.of(new double[] {model.intercept()}, model.coefficients()));
  }

  public static List<LinearModel> parse(double[] numbers, int columns) {
    return IntStream.iterate(0, at -> at + columns < numbers.length, at -> at + columns + 1)
        .mapToObj(
            at ->
                new LinearModel(Arrays.copyOfRange(numbers, at + 1, at + 1 + columns), numbers[at]))
        .toList();
  }
}
