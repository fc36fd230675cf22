package org.onsager.app.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.CellChart;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Evaluation;

/** Draws what happened beside what was expected, along each of some columns. */
final class ActualAndExpected {
  /** Those with the most weight are shown. */
  private static final int MAX_LEVELS = 20;

  private ActualAndExpected() {}

  static void addTo(HtmlReport page, FittedModel model, Map<String, List<Evaluation.Level>> by) {
    if (by.isEmpty()) {
      return;
    }
    String outcome =
        model.baseline().isPresent()
            ? "events"
            : model.thresholds().isPresent()
                ? "classes' positions"
                : model
                    .schema()
                    .classes()
                    .map(pair -> "rows of the class '" + pair.positive() + "'")
                    .orElse(model.labels().isEmpty() ? "labels" : "right predictions");
    page.heading("Actual against expected")
        .paragraph(
            "The totals of the %s in each level or band, beside the model's. Each bar is a 95%"
                + " interval of their difference, per unit of weight and on its table's own scale."
                + " It is coloured where it misses 0.",
            outcome);
    page.cards(
        () ->
            by.forEach(
                (column, all) -> {
                  double least =
                      all.stream()
                          .mapToDouble(level -> -level.weight())
                          .sorted()
                          .limit(MAX_LEVELS)
                          .max()
                          .orElse(0);
                  List<Evaluation.Level> levels =
                      all.stream()
                          .filter(level -> -level.weight() <= least)
                          .limit(MAX_LEVELS)
                          .toList();
                  // A level of a few rows must not flatten the others.
                  double[] reaches =
                      levels.stream()
                          .mapToDouble(
                              level ->
                                  (Math.abs(level.actual() - level.expected())
                                          + RatingTable.REACH * level.standardError())
                                      / level.weight())
                          .sorted()
                          .toArray();
                  double scale =
                      Math.max(
                          Double.MIN_NORMAL,
                          Math.min(reaches[reaches.length - 1], 3 * reaches[reaches.length / 2]));
                  page.card(
                      column,
                      Wording.when(
                          levels.size() < all.size(),
                          "the %s largest of %s levels",
                          levels.size(),
                          all.size()),
                      () ->
                          page.table(
                              List.of("at", "rows", "actual", "expected", "difference"),
                              levels.stream().map(level -> row(level, scale)).toList()));
                }));
  }

  private static List<@Nullable Object> row(Evaluation.Level level, double scale) {
    double gap = (level.actual() - level.expected()) / level.weight() / scale;
    double reach = RatingTable.REACH * level.standardError() / level.weight() / scale;
    return Arrays.asList(
        level.at(),
        new HtmlReport.Numeral(Wording.count(level.rows())),
        new HtmlReport.Numeral(Wording.number(level.actual())),
        new HtmlReport.Numeral(Wording.number(level.expected())),
        CellChart.interval(gap - reach, gap, gap + reach));
  }
}
