package org.onsager.app.sql;

import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.sum;
import static org.onsager.app.sql.Query.text;
import static org.onsager.app.sql.Query.times;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;

/** The terms of an additive link, as the scorer's {@link TermValues} finds them. */
record AdditiveTerms(Query query, Cells cells, Layout.Named layout) {
  /**
   * Where a row lies along an axis.
   *
   * @param toward its share in the next cell, if it lies between two
   */
  private record Place(int cell, Optional<String> toward) {}

  /** A choice along each axis in turn, and then the value between the cells that were found. */
  String of(AdditiveTerm term) {
    return choose(term, List.of());
  }

  private String choose(AdditiveTerm term, List<Place> found) {
    if (found.size() == term.axes().size()) {
      return between(term.values(), term.axes(), found);
    }
    Function<Place, String> rest =
        place -> choose(term, Stream.concat(found.stream(), Stream.of(place)).toList());
    IntFunction<String> cell = k -> rest.apply(new Place(k, Optional.empty()));
    TermAxis axis = term.axes().get(found.size());
    Feature input =
        layout.features().stream()
            .filter(each -> each.name().equals(axis.input()))
            .findFirst()
            .orElseThrow();
    StringBuilder cases = new StringBuilder("CASE");
    if (input instanceof Feature.Category category) {
      cases.append(" " + cells.level(category) + (layout.imputed() ? "" : " WHEN '' THEN NULL"));
      IntStream.range(0, axis.cells())
          .forEach(
              k -> cases.append(" WHEN " + text(axis.levels().get(k)) + " THEN " + cell.apply(k)));
      return cases + " ELSE 0.0 END";
    }
    Cells.Value number = cells.number((Feature.Numeric) input);
    String x = number.value();
    if (axis.part().isPresent()) {
      cases.append(" " + query.define(axis.name(), Dates.field(query, axis.part().get(), x)));
      IntStream.range(0, axis.cells())
          .forEach(k -> cases.append(" WHEN " + k + " THEN " + cell.apply(k)));
      return cases + " END";
    }
    cases.append(
        axis.missing() ? " WHEN " + number.missing() + " THEN " + cell.apply(axis.present()) : "");
    double[] knots = axis.knots();
    boolean steps = axis.shape() == TermAxis.Shape.STEPS;
    IntFunction<String> past =
        k ->
            rest.apply(
                new Place(k, Optional.of(LinearTerms.share(x, knots[k], knots[k + 1] - knots[k]))));
    if (axis.shape() == TermAxis.Shape.LINE && knots.length > 1) {
      return cases + " WHEN " + x + " IS NOT NULL THEN " + past.apply(0) + " END";
    }
    for (int k = 0; k < knots.length; k++) {
      cases.append(
          " WHEN "
              + x
              + " < "
              + number(knots[k])
              + " THEN "
              + (steps || k == 0 ? cell.apply(k) : past.apply(k - 1)));
    }
    return cases + " WHEN " + x + " IS NOT NULL THEN " + cell.apply(axis.present() - 1) + " END";
  }

  private static String between(double[] table, List<TermAxis> axes, List<Place> places) {
    if (axes.isEmpty()) {
      return number(table[0]);
    }
    int stride = TermAxis.stride(axes, 0);
    int from = places.get(0).cell() * stride;
    Function<double[], String> rest =
        block -> between(block, axes.subList(1, axes.size()), places.subList(1, places.size()));
    double[] near = Arrays.copyOfRange(table, from, from + stride);
    return places
        .get(0)
        .toward()
        .map(
            share ->
                sum(
                    List.of(
                        rest.apply(near),
                        times(
                            share,
                            rest.apply(
                                Vectors.plus(
                                    Arrays.copyOfRange(table, from + stride, from + 2 * stride),
                                    -1,
                                    near))))))
        .orElseGet(() -> rest.apply(near));
  }
}
