package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.onsager.app.result.Rating;

/**
 * A row of a rating table before it has its effect, which is a weighted sum of a model's numbers.
 *
 * @param <K> what finds one of those numbers
 * @param share of the training weight; NaN if it is not known
 */
record Place<K>(List<Rating.Cell> cells, Map<K, Double> weights, double share) {
  static <K> Place<K> of(Rating.Cell cell, Map<K, Double> weights) {
    return new Place<>(List.of(cell), weights, Double.NaN);
  }

  /** Every place along one input with every place along another, which changes faster. */
  static <K> List<Place<K>> crossed(
      List<Place<K>> slow, List<Place<K>> fast, BinaryOperator<K> key) {
    return slow.stream().flatMap(one -> fast.stream().map(other -> one.times(other, key))).toList();
  }

  private Place<K> times(Place<K> other, BinaryOperator<K> key) {
    Map<K, Double> products = new LinkedHashMap<>();
    weights.forEach(
        (left, a) ->
            other.weights.forEach(
                (right, b) -> products.merge(key.apply(left, right), a * b, Double::sum)));
    return new Place<>(
        Stream.concat(cells.stream(), other.cells.stream()).toList(), products, Double.NaN);
  }

  double effect(ToDoubleFunction<K> numbers) {
    // In the order of size, so that no map's order shows in the last digit.
    return weights.entrySet().stream()
        .filter(each -> each.getValue() != 0)
        .mapToDouble(each -> each.getValue() * numbers.applyAsDouble(each.getKey()))
        .sorted()
        .sum();
  }
}
