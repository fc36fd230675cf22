package org.onsager.app.fitreport;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.report.HtmlReport;
import org.onsager.core.linear.Vectors;

/**
 * A linear model's coefficients, ranked by their effect: the coefficient times its column's
 * standard deviation.
 */
public record Coefficients(List<String> names, double[] values, double[] deviations) {
  private static final int OPEN_ROWS = 25;
  private static final int MOST_ROWS = 1000;

  /** As many as there are colours. */
  private static final int LABELLED = 7;

  private static final int MOST_LINES = 100;
  private static final int MOST_STEPS = 120;

  /** The coefficient of each column at one λ. */
  public record Step(double lambda, IntToDoubleFunction coefficient) {}

  private double effect(int column) {
    return values[column] * deviations[column];
  }

  private Comparator<Integer> bySize() {
    return Comparator.comparingDouble(j -> -Math.abs(effect(j)));
  }

  /**
   * Adds the table of those that are not zero.
   *
   * @param errors each coefficient's standard error, or none
   */
  public void addTable(
      HtmlReport page, List<Double> errors, Optional<List<@Nullable Object>> intercept) {
    List<Integer> ranked =
        IntStream.range(0, values.length)
            .filter(j -> values[j] != 0)
            .boxed()
            .sorted(bySize())
            .toList();
    List<String> header = new ArrayList<>(List.of("term", "coefficient", "effect"));
    if (!errors.isEmpty()) {
      header.add("standard error");
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    intercept.ifPresent(rows::add);
    for (int j : ranked.subList(0, Math.min(MOST_ROWS, ranked.size()))) {
      rows.add(
          Arrays.<@Nullable Object>asList(
              names.get(j), values[j], effect(j), errors.isEmpty() ? null : errors.get(j)));
    }
    page.paragraph(
        "Not zero: "
            + ranked.size()
            + " of "
            + values.length
            + ". Coefficients are on the original scale, and ranked by their effect: the"
            + " coefficient times its column's standard deviation."
            + (ranked.size() > MOST_ROWS
                ? " The largest " + MOST_ROWS + " are listed; the model file has them all."
                : ""));
    int open = Math.min(OPEN_ROWS, rows.size());
    page.table(header, rows.subList(0, open));
    if (open < rows.size()) {
      page.folded(
          (rows.size() - open) + " more",
          rest -> rest.table(header, rows.subList(open, rows.size())));
    }
  }

  /** Adds the effects along a path of λ, with a guide at the model's own. */
  public void addPath(HtmlReport page, List<Step> path, double chosen) {
    double[] peaks =
        Vectors.of(
            values.length,
            j ->
                deviations[j]
                    * path.stream()
                        .mapToDouble(step -> Math.abs(step.coefficient().applyAsDouble(j)))
                        .max()
                        .orElse(0));
    List<Integer> ranked =
        IntStream.range(0, values.length)
            .filter(j -> peaks[j] > 0)
            .boxed()
            .sorted(bySize().thenComparingDouble(j -> -peaks[j]))
            .toList();
    int stride = 1 + path.size() / MOST_STEPS;
    List<Step> steps =
        IntStream.range(0, path.size())
            .filter(k -> k % stride == 0 || k == path.size() - 1 || path.get(k).lambda() == chosen)
            .mapToObj(path::get)
            .toList();
    List<Series> series = new ArrayList<>();
    for (int j : ranked.subList(0, Math.min(MOST_LINES, ranked.size()))) {
      boolean labelled = series.size() < LABELLED;
      series.add(
          new Series(
              labelled ? names.get(j) : "",
              labelled ? Mark.LINE : Mark.FAINT,
              steps.stream()
                  .map(
                      step ->
                          Datum.at(
                              step.lambda(), step.coefficient().applyAsDouble(j) * deviations[j]))
                  .toList()));
    }
    page.paragraph(
        "Each coefficient times its column's standard deviation. The dashed line is the model's λ,"
            + " and the largest there are named."
            + (ranked.size() > MOST_LINES
                ? " Of the "
                    + ranked.size()
                    + " columns that enter the path, the largest "
                    + MOST_LINES
                    + " are drawn."
                : ""));
    page.figure(
        new Figure(
            "",
            "",
            List.of(
                new Panel(
                    "",
                    new Axis("λ", true, Optional.empty(), List.of(chosen)),
                    Axis.of("effect", false),
                    series))));
  }
}
