package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.CellChart;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.result.Term;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.scorer.model.Layout;

/**
 * A linear model's inputs on a common scale: the standard deviation, over the training rows, of
 * each one's share of the link. All columns of a category or a term are one input. Over several
 * classes it is the root mean square of theirs.
 *
 * @param ranked those that have an effect, the largest first
 * @param inputs how many there are in all
 * @param grouped false if the rows are not at hand, so that each column stands alone
 */
record InputEffects(List<Effect> ranked, int inputs, boolean grouped, boolean pooled) {
  private static final int OPEN_ROWS = 15;
  private static final int MAX_ROWS = 100;

  record Effect(String name, double size) {}

  /** For these outputs of the fit together. */
  static InputEffects of(FitOutcome fit, List<Integer> outputs, LinearAlgebra algebra) {
    Layout layout = fit.model().schema().layout();
    if (fit.data().training().isPresent()) {
      List<Predictor> all = fit.model().predictors();
      List<double[]> coefficients =
          outputs.stream().map(k -> ((LinearModel) all.get(k)).coefficients()).toList();
      boolean relative = fit.model().fits(Responses.Kind.CLASSES);
      return of(layout, coefficients, relative, fit.data().training().get(), algebra);
    }
    Map<String, Double> squares = new HashMap<>();
    for (int k : outputs) {
      for (Term term : fit.terms().get(k)) {
        squares.merge(term.name(), Math.pow(term.standardized(), 2) / outputs.size(), Double::sum);
      }
    }
    List<Effect> effects =
        layout.names().stream()
            .map(name -> new Effect(name, Math.sqrt(squares.getOrDefault(name, 0.0))))
            .toList();
    return new InputEffects(ranked(effects), effects.size(), false, outputs.size() > 1);
  }

  /**
   * @param relative whether only the differences of a row's links count, so that what all outputs
   *     share is no effect
   */
  static InputEffects of(
      Layout layout,
      List<double[]> outputs,
      boolean relative,
      Samples rows,
      LinearAlgebra algebra) {
    Map<String, Integer> positions = new HashMap<>();
    layout.names().forEach(name -> positions.put(name, positions.size()));
    double[] shared =
        Vectors.of(
            positions.size(),
            j -> relative ? outputs.stream().mapToDouble(each -> each[j]).average().orElse(0) : 0);
    List<double[]> coefficients =
        outputs.stream().map(each -> Vectors.plus(each, -1, shared)).toList();
    double[] shares = Thinning.shares(rows);
    List<Effect> effects = new ArrayList<>();
    for (Map.Entry<String, List<String>> group : layout.groups().entrySet()) {
      int[] columns =
          group.getValue().stream()
              .mapToInt(column -> Objects.requireNonNull(positions.get(column)))
              .sorted()
              .toArray();
      double[] sizes =
          coefficients.stream()
              .mapToDouble(each -> spread(rows.features(), columns, each, shares, algebra))
              .toArray();
      effects.add(new Effect(group.getKey(), Vectors.norm(sizes) / Math.sqrt(sizes.length)));
    }
    return new InputEffects(ranked(effects), effects.size(), true, outputs.size() > 1);
  }

  private static double spread(
      Matrix features, int[] group, double[] coefficients, double[] shares, LinearAlgebra algebra) {
    int[] used = Arrays.stream(group).filter(j -> coefficients[j] != 0).toArray();
    if (used.length == 0) {
      return 0;
    }
    if (used.length == 1) {
      return Math.abs(coefficients[used[0]])
          * ColumnMoments.of(features.entries(used[0]), shares).deviation();
    }
    double[] part = features.selectColumns(used).times(Vectors.select(coefficients, used), algebra);
    return ColumnMoments.of(DenseMatrix.wrapColumns(part.length, part).entries(0), shares)
        .deviation();
  }

  private static List<Effect> ranked(List<Effect> effects) {
    return effects.stream()
        .filter(effect -> effect.size() > 0)
        .sorted(Comparator.comparingDouble(effect -> -effect.size()))
        .toList();
  }

  /**
   * @param unit of the link, such as "log odds"
   */
  void addTo(HtmlReport page, String unit) {
    if (ranked.isEmpty()) {
      page.paragraph("No input has an effect in this model.");
      return;
    }
    page.paragraph(
        "How far each input moves the %s: the standard deviation of its share over the training"
            + " rows%s. %s Correlated inputs can stand in for each other, and an effect is no proof"
            + " of a cause.%s",
        unit,
        pooled ? ", as a root mean square over the classes" : "",
        grouped
            ? "A category or a spline is one input."
            : "The rows are distributed, so each column stands alone.",
        Wording.when(
            ranked.size() > MAX_ROWS,
            " These are the largest %s of %s.",
            MAX_ROWS,
            Wording.count(ranked.size())));
    page.table(
        List.of("input", "effect", ""),
        ranked.stream().limit(MAX_ROWS).map(this::row).toList(),
        OPEN_ROWS);
  }

  private List<@Nullable Object> row(Effect effect) {
    return Arrays.<@Nullable Object>asList(
        effect.name(),
        new HtmlReport.Numeral(Wording.number(effect.size())),
        CellChart.bar(effect.size() / ranked.get(0).size()));
  }
}
