package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.CellChart;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.model.Layout;
import org.onsager.app.report.HtmlReport.Numeral;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.Intervals.Interval;
import org.onsager.app.result.Term;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Matrix;
import org.onsager.core.numerics.ColumnMoments;

/**
 * One output's terms as a table, of which only the top is open: their ratios, intervals and
 * selection shares where there are such, and their coefficients.
 */
final class CoefficientTable {
  private static final int OPEN_ROWS = 25;
  private static final int MAX_TERMS = 1000;

  /** A number that varies by less or more than this has its ratio for a step other than 1. */
  private static final double NARROW = 0.1;

  private static final double WIDE = 100;

  /**
   * One term.
   *
   * @param deviation its column's standard deviation; NaN if that is not known
   * @param step the rise in the column that its ratio is for
   */
  private record Line(Term term, Optional<Interval> interval, double deviation, double step) {
    double estimate() {
      return interval.map(Interval::estimate).orElse(term.coefficient());
    }
  }

  private final FitOutcome fit;
  private final Contrasts contrasts;
  private final Optional<Inference> inference;
  private final Optional<Intervals> intervals;
  private final Map<String, Double> stability;
  private final Optional<Ratio> ratio;
  private final int count;
  private final List<Line> lines;

  CoefficientTable(
      FitOutcome fit,
      Contrasts contrasts,
      Optional<Inference> inference,
      Optional<Intervals> intervals,
      Optional<Ratio> ratio) {
    this.fit = fit;
    this.contrasts = contrasts;
    this.inference = inference;
    this.intervals = intervals;
    this.stability = fit.findings().stability();
    this.ratio = ratio;
    List<Term> terms = terms();
    this.count = terms.size();
    this.lines = lines(terms.subList(0, Math.min(MAX_TERMS, count)));
  }

  private Optional<Interval> interval(String name) {
    return intervals.map(all -> all.coefficients().get(name));
  }

  /** Those that are not zero, were tested or were ever selected. */
  private List<Term> terms() {
    Map<String, Term> terms = new LinkedHashMap<>();
    contrasts.terms().forEach(term -> terms.put(term.name(), term));
    Consumer<String> add = name -> terms.putIfAbsent(name, new Term(name, 0, 0));
    intervals.ifPresent(all -> all.coefficients().keySet().forEach(add));
    stability.entrySet().stream()
        .filter(share -> share.getValue() > 0)
        .sorted(Comparator.comparingDouble(share -> -share.getValue()))
        .forEach(share -> add.accept(share.getKey()));
    return terms.values().stream()
        .sorted(Comparator.comparingDouble(term -> -strength(term.name())))
        .toList();
  }

  /** |z|, which goes on ordering where p-values have run out of digits. */
  private double strength(String name) {
    return interval(name)
        .map(each -> Math.abs(each.estimate() / each.standardError()))
        .filter(z -> !z.isNaN())
        .orElse(-1.0);
  }

  private List<Line> lines(List<Term> terms) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    fit.model().schema().layout().names().forEach(name -> positions.put(name, positions.size()));
    double[] shares = fit.data().training().map(Thinning::shares).orElse(new double[0]);
    List<Line> made = new ArrayList<>();
    for (Term term : terms) {
      Optional<Matrix.Entries> column =
          Optional.ofNullable(positions.get(term.name()))
              .flatMap(j -> fit.data().training().map(rows -> rows.features().entries(j)));
      double deviation =
          column
              .map(entries -> ColumnMoments.of(entries, shares).deviation())
              .orElse(term.standardized() / term.coefficient());
      boolean rescaled =
          ratio.isPresent()
              && deviation > 0
              && (deviation < NARROW || deviation > WIDE)
              && column.filter(entries -> !isIndicator(entries)).isPresent();
      made.add(
          new Line(
              term,
              interval(term.name()),
              deviation,
              rescaled ? Math.pow(10, (double) Math.round(Math.log10(deviation))) : 1));
    }
    return made;
  }

  private static boolean isIndicator(Matrix.Entries column) {
    return IntStream.range(0, column.count())
        .allMatch(k -> column.value(k) == 0 || column.value(k) == 1);
  }

  String heading() {
    return ratio.map(Ratio::heading).orElse("Coefficients");
  }

  void addTo(HtmlReport page) {
    page.paragraph(lines.isEmpty() ? "Every column has the coefficient 0." : explanation());
    List<Column> columns = lines.isEmpty() ? List.of() : columns();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Line line : lines) {
      List<@Nullable Object> row = new ArrayList<>();
      columns.forEach(column -> row.add(column.cell().apply(line).orElse(null)));
      rows.add(row);
    }
    if (!rows.isEmpty()) {
      page.table(columns.stream().map(Column::name).toList(), rows, OPEN_ROWS);
    }
    if (fit.hasIntercept()) {
      page.paragraph(
          "The intercept is "
              + Numbers.rounded(contrasts.intercept(), 5)
              + inference
                  .map(errors -> errors.intercept().orElseThrow())
                  .map(error -> ", with the standard error " + Numbers.rounded(error, 5))
                  .orElse("")
              + ".");
    }
  }

  private record Column(String name, Function<Line, Optional<?>> cell) {}

  /** What a narrow screen should show without scrolling comes first. */
  private List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(
            "term",
            line ->
                Optional.of(
                    line.term().name()
                        + (line.step() == 1
                            ? ""
                            : " (per " + Numbers.rounded(line.step(), 1) + ")"))));
    boolean corrected =
        lines.stream().anyMatch(line -> line.estimate() != line.term().coefficient());
    Column coefficient =
        new Column(
            corrected ? "fitted coefficient" : "coefficient",
            line -> Optional.of(line.term().coefficient()));
    boolean estimates = ratio.isPresent() || corrected;
    columns.add(
        estimates
            ? new Column(
                ratio.map(each -> each.quantity() + " ratio").orElse("estimate"),
                line ->
                    Optional.of(new Numeral(shown(line, line.estimate())))
                        .filter(unused -> !corrected || line.interval().isPresent()))
            : coefficient);
    intervals.ifPresent(all -> columns.addAll(intervalColumns(all)));
    if (!stability.isEmpty()) {
      columns.add(
          new Column(
              "selected",
              line ->
                  Optional.ofNullable(stability.get(line.term().name()))
                      .map(share -> new Numeral(Wording.percent(share)))));
    }
    if (estimates) {
      columns.add(coefficient);
    }
    if (intervals.isPresent() || inference.isPresent()) {
      columns.add(
          new Column(
              "standard error",
              line ->
                  intervals.isPresent()
                      ? line.interval().map(Interval::standardError).filter(Double::isFinite)
                      : inference.map(errors -> errors.coefficients().get(line.term().name()))));
    } else {
      columns.add(new Column("standardised", line -> Optional.of(line.term().standardized())));
    }
    return columns;
  }

  private List<Column> intervalColumns(Intervals all) {
    Function<Line, Optional<Interval>> bounded =
        line -> line.interval().filter(each -> Double.isFinite(each.high() - each.low()));
    ToDoubleFunction<Line> reach =
        line ->
            bounded
                .apply(line)
                .map(each -> line.deviation() * Math.max(-each.low(), each.high()))
                .filter(Double::isFinite)
                .orElse(0.0);
    // The closed rows do not set the scale, and run off its ends if they must.
    double scale = lines.stream().limit(OPEN_ROWS).mapToDouble(reach).max().orElse(0);
    return List.of(
        new Column(
            Wording.level(all.level()) + " interval",
            line ->
                bounded
                    .apply(line)
                    .map(
                        each ->
                            new Numeral(
                                shown(line, each.low()) + " to " + shown(line, each.high())))),
        new Column(
            "",
            line -> {
              double unit = line.deviation() / scale;
              return bounded
                  .apply(line)
                  .filter(each -> Double.isFinite(unit))
                  .map(
                      each ->
                          CellChart.interval(
                              unit * each.low(), unit * each.estimate(), unit * each.high()));
            }),
        new Column("p", line -> line.interval().map(Interval::p).flatMap(CoefficientTable::chance)),
        new Column(
            "adjusted p",
            line -> line.interval().map(Interval::adjustedP).flatMap(CoefficientTable::chance)));
  }

  private static Optional<Numeral> chance(double p) {
    return Optional.of(new Numeral(p < 1e-4 ? "< 0.0001" : Numbers.rounded(p, 2)))
        .filter(unused -> !Double.isNaN(p));
  }

  /** A ratio near 1 keeps two digits of its distance from 1. */
  private String shown(Line line, double coefficient) {
    if (ratio.isEmpty()) {
      return Wording.number(coefficient);
    }
    double factor = Math.exp(coefficient * line.step());
    return factor > 1e6 ? "> 10⁶" : factor < 1e-6 ? "< 10⁻⁶" : Wording.apart(factor, 1);
  }

  private String explanation() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        ratio
            .map(
                each ->
                    "A ratio multiplies the "
                        + each.quantity()
                        + (fit.model().labels().isEmpty()
                            ? fit.model()
                                .schema()
                                .classes()
                                .map(pair -> " of '" + pair.positive() + "'")
                                .orElse("")
                            : " against the class '" + fit.model().labels().get(0) + "'")
                        + " when its column rises by 1"
                        + (lines.stream().anyMatch(line -> line.step() != 1)
                            ? ", or by the step named,"
                            : "")
                        + " and the others stay. Coefficients are per unit.")
            .orElse("The coefficients are on the columns' original scale."));
    Layout layout = fit.model().schema().layout();
    if (ratio.isPresent() && layout instanceof Layout.Named named && !named.terms().isEmpty()) {
      sentences.add(
          "One column of a spline or a product means little alone: see the fitted curves.");
    }
    if (intervals.isPresent()) {
      sentences.add(
          "The intervals are by the "
              + intervals.get().method()
              + " method, and the clearest come first. They are drawn per standard deviation of"
              + " their column, in grey if they allow no effect. Adjusted p-values bound the"
              + " false-discovery rate.");
    } else {
      sentences.add(
          "Those that are not zero are ranked by their standardised size: the coefficient times its"
              + " column's standard deviation.");
    }
    if (ratio.isPresent() && intervals.isEmpty() && inference.isEmpty()) {
      sentences.add("Regularisation pulls ratios towards 1.");
    }
    if (!stability.isEmpty()) {
      sentences.add("'Selected' is the share of half-samples whose fit kept the column.");
    }
    if (count > MAX_TERMS) {
      sentences.add(
          "The first " + Wording.count(MAX_TERMS) + " of " + Wording.count(count) + " are listed.");
    }
    return String.join(" ", sentences);
  }
}
