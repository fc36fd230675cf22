package org.onsager.algorithms.expansion;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Parameter;

/** Checks what an expansion learns from, and what it is handed back. */
final class Learned {
  private Learned() {}

  /** With the constant, a basis of so many columns needs one distinct value more. */
  static void requireDistinct(double[] values, int columns, Parameter<?> size) {
    if (values.length <= columns) {
      throw InvalidInputException.of(
          "It needs %s distinct values, and the training rows have %s%s",
          columns + 1,
          values.length,
          values.length > 2
              ? ". Lower the " + size.name() + " to " + (values.length - 1) + "."
              : ". Leave the term out.");
    }
  }

  static double[] numbers(Map<String, List<Double>> learned, String key, int count) {
    List<Double> numbers = learned.get(key);
    if (numbers == null || numbers.size() != count) {
      throw InvalidInputException.of("'%s' must be %s numbers.", key, count);
    }
    return numbers.stream().mapToDouble(Double::doubleValue).toArray();
  }

  static List<Double> list(double[] numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }
}
