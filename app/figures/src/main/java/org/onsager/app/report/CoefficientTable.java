package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.CellChart;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.ReferenceLevels;
import org.onsager.app.model.FittedModel;
import org.onsager.app.report.HtmlReport.Numeral;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals.Interval;
import org.onsager.app.result.Term;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Matrix;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * One output's terms as tables, of which only the top is open. Intervals around the fitted
 * coefficients make one table; those around other estimates have a table of their own.
 */
final class CoefficientTable {
  private static final int OPEN_ROWS = 20;
  private static final int MAX_TERMS = 1000;
  private static final String VERSUS = " vs ";

  /** A number that varies by less or more than this has its ratio for a step other than 1. */
  private static final double NARROW = 0.1;

  private static final double WIDE = 100;

  /** A column of a table whose rows are terms, each with a value of this type. */
  private record Column<V>(String name, BiFunction<String, V, @Nullable Object> cell) {}

  private final FitOutcome fit;
  private final HtmlReport page;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, Double> deviations = new HashMap<>();
  private final Map<String, Double> steps = new HashMap<>();
  private final Map<String, Double> stability;
  private final double[] shares;

  CoefficientTable(FitOutcome fit, HtmlReport page) {
    this.fit = fit;
    this.page = page;
    this.stability = fit.findings().stability();
    this.shares = fit.data().training().map(Thinning::shares).orElse(new double[0]);
    fit.model().schema().layout().names().forEach(name -> positions.put(name, positions.size()));
  }

  void add(int output, Contrasts contrasts, Optional<Inference> inference) {
    FittedModel model = fit.model();
    contrasts
        .terms()
        .forEach(term -> deviations.put(term.name(), term.standardized() / term.coefficient()));
    Optional<Evidence> evidence = Evidence.of(fit);
    Map<String, Interval> intervals = evidence.map(all -> all.of(model, output)).orElse(Map.of());
    if (intervals.isEmpty()) {
      // Penalised classes have no reference, so one's coefficient is no ratio.
      addFitted(
          contrasts,
          inference,
          Ratio.of(model).filter(any -> model.labels().isEmpty() && evidence.isEmpty()),
          !stability.isEmpty());
    } else {
      boolean whole =
          evidence.orElseThrow().isClassical()
              && contrasts.terms().stream().allMatch(term -> intervals.containsKey(term.name()));
      addIntervals(evidence.orElseThrow(), intervals, output, whole);
      if (!whole) {
        Set<String> tested =
            intervals.keySet().stream().map(this::column).collect(Collectors.toSet());
        addFitted(contrasts, inference, Optional.empty(), !tested.containsAll(stability.keySet()));
      }
    }
    if (fit.hasIntercept()) {
      double error = inference.map(errors -> errors.intercept().orElseThrow()).orElse(Double.NaN);
      page.paragraph(
          "The intercept is %s%s.",
          Numbers.rounded(contrasts.intercept(), 5),
          Double.isFinite(error) ? ", with the standard error " + Numbers.rounded(error, 5) : "");
    }
  }

  /**
   * @param whole whether this is the only table, and so gives the coefficients too
   */
  private void addIntervals(
      Evidence evidence, Map<String, Interval> intervals, int output, boolean whole) {
    Optional<Ratio> ratio = Ratio.of(fit.model());
    // |z| goes on ordering where p-values have run out of digits.
    Comparator<Interval> clearestFirst =
        Comparator.comparingDouble(each -> -Math.abs(each.estimate() / each.standardError()));
    Map<String, Interval> rows = new LinkedHashMap<>();
    intervals.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(clearestFirst))
        .forEach(row -> rows.put(row.getKey(), row.getValue()));
    // The closed rows do not set the scale, and run off its ends if they must.
    double scale =
        rows.entrySet().stream()
            .limit(OPEN_ROWS)
            .mapToDouble(
                row ->
                    deviation(row.getKey())
                        * Math.max(-row.getValue().low(), row.getValue().high()))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    List<Column<Interval>> columns = new ArrayList<>();
    columns.add(term(ratio));
    String plain = whole ? "coefficient" : "estimate";
    Column<Interval> estimate = effect(ratio, plain, (name, each) -> each.estimate());
    String method = evidence.intervals().method();
    if (evidence.isClassical()) {
      columns.add(estimate);
    } else {
      OwnEffects own = new OwnEffects(fit, output);
      columns.add(effect(ratio, "coefficient", (name, each) -> own.of(column(name))));
      columns.add(new Column<>(method + " " + estimate.name(), estimate.cell()));
    }
    String level = Wording.level(evidence.intervals().level());
    columns.add(new Column<>(level + " interval", (name, each) -> range(name, each, ratio)));
    columns.add(new Column<>("", (name, each) -> chart(each, deviation(name) / scale)));
    columns.add(new Column<>("p", (name, each) -> chance(each.p())));
    columns.add(new Column<>("adjusted p", (name, each) -> chance(each.adjustedP())));
    if (!stability.isEmpty()) {
      columns.add(new Column<>("selected", (name, each) -> selected(name)));
    }
    if (whole) {
      ratio.ifPresent(any -> columns.add(new Column<>(plain, (name, each) -> each.estimate())));
      columns.add(new Column<>("standard error", (name, each) -> each.standardError()));
    }
    page.heading(ratio.map(Ratio::heading).orElse(whole ? "Coefficients" : "Intervals"));
    write(
        ratio.map(each -> meaning(each, rows.keySet())).orElse("On the columns' original scale.")
            + (evidence.isClassical()
                ? " The intervals are from the standard errors"
                : " The first number is the model's own, with which it scores. The intervals are"
                    + " those of the "
                    + method
                    + " estimate beside it")
            + ", the clearest first. They are drawn per standard deviation of their column, and in"
            + " grey if they allow no effect at all. Adjusted p-values control the false-discovery"
            + " rate. Correlated columns widen each other's intervals."
            + (evidence.doubtful()
                ? " With so many columns for these rows, the estimates are too large and the"
                    + " intervals cover less often than their level."
                : ""),
        columns,
        rows);
  }

  private Numeral range(String name, Interval interval, Optional<Ratio> ratio) {
    return new Numeral(
        ratio.isPresent()
            ? factor(name, interval.low()) + " to " + factor(name, interval.high())
            : Wording.range(interval.low(), interval.high()));
  }

  private static @Nullable CellChart chart(Interval each, double unit) {
    return Double.isFinite(unit)
        ? CellChart.interval(unit * each.low(), unit * each.estimate(), unit * each.high())
        : null;
  }

  /** The terms that are not zero, and any others that a half-sample selected. */
  private void addFitted(
      Contrasts contrasts,
      Optional<Inference> inference,
      Optional<Ratio> ratio,
      boolean selection) {
    Map<String, Term> terms = new LinkedHashMap<>();
    contrasts.terms().forEach(term -> terms.put(term.name(), term));
    Set<String> shown = terms.keySet().stream().map(this::column).collect(Collectors.toSet());
    stability.entrySet().stream()
        .filter(share -> selection && share.getValue() > 0 && !shown.contains(share.getKey()))
        .sorted(Comparator.comparingDouble(share -> -share.getValue()))
        .forEach(share -> terms.put(share.getKey(), new Term(share.getKey(), 0, 0)));
    page.heading(ratio.map(Ratio::heading).orElse("Coefficients"));
    if (terms.isEmpty()) {
      page.paragraph("Every column has the coefficient 0.");
      return;
    }
    List<Column<Term>> columns = new ArrayList<>();
    columns.add(term(ratio));
    ratio.ifPresent(each -> columns.add(ratio(each, (name, term) -> term.coefficient())));
    columns.add(new Column<>("coefficient", (name, term) -> term.coefficient()));
    columns.add(new Column<>("standardised", (name, term) -> term.standardized()));
    if (inference.isPresent()) {
      Map<String, Double> errors = inference.get().coefficients();
      columns.add(new Column<>("standard error", (name, term) -> finite(errors.get(name))));
    }
    if (selection) {
      columns.add(new Column<>("selected", (name, term) -> selected(name)));
    }
    String shrunk = " Regularisation pulls ratios towards 1. ";
    write(
        ratio.map(each -> meaning(each, terms.keySet()) + shrunk + levels()).orElse("")
            + "The model's coefficients that are not zero are per unit of their column, and ranked"
            + " by their standardised size, which is per standard deviation.",
        columns,
        terms);
  }

  private static @Nullable Double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : null;
  }

  private <V> void write(String explanation, List<Column<V>> columns, Map<String, V> terms) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Map.Entry<String, V> term : terms.entrySet().stream().limit(MAX_TERMS).toList()) {
      List<@Nullable Object> row = new ArrayList<>();
      columns.forEach(column -> row.add(column.cell().apply(term.getKey(), term.getValue())));
      rows.add(row);
    }
    List<String> header = columns.stream().map(Column::name).toList();
    page.paragraph(
            explanation
                + (header.contains("selected")
                    ? " 'Selected' is the share of half-samples whose fit kept the column."
                    : "")
                + Wording.when(
                    terms.size() > MAX_TERMS,
                    " The first %s of %s are listed.",
                    Wording.count(MAX_TERMS),
                    Wording.count(terms.size())))
        .table(header, rows, OPEN_ROWS);
  }

  private String meaning(Ratio ratio, Set<String> names) {
    FittedModel model = fit.model();
    return "A ratio multiplies the "
        + ratio.quantity()
        + (model.labels().isEmpty()
            ? model.schema().classes().map(pair -> " of '" + pair.positive() + "'").orElse("")
            : " against the class '" + model.labels().get(0) + "'")
        + " when its column rises by 1"
        + (names.stream().limit(MAX_TERMS).anyMatch(name -> step(name) != 1)
            ? ", or by the step named,"
            : "")
        + " and the others stay."
        + (model.schema().layout() instanceof Layout.Named named && !named.terms().isEmpty()
            ? " One column of a spline or a product means little alone: see the fitted curves."
            : "");
  }

  private boolean hasCategory(Predicate<Feature.Category> test) {
    return fit.model().schema().layout() instanceof Layout.Named named
        && named.features().stream()
            .anyMatch(each -> each instanceof Feature.Category category && test.test(category));
  }

  /** A penalised category has no reference level. */
  private String levels() {
    return hasCategory(each -> each.firstEncoded() == 0 && each.levels().size() > 2)
        ? "To compare two levels of a category, divide their ratios. "
        : "";
  }

  private <V> Column<V> term(Optional<Ratio> ratio) {
    UnaryOperator<String> named = ReferenceLevels.naming(fit.model());
    return new Column<>(
        "term",
        (name, value) ->
            named.apply(name)
                + (ratio.isEmpty() || step(name) == 1
                    ? ""
                    : " (ratio per " + Numbers.rounded(step(name), 1) + ")"));
  }

  /** A coefficient as its ratio if there is one, and otherwise as it is, under the plain name. */
  private <V> Column<V> effect(
      Optional<Ratio> ratio, String plain, BiFunction<String, V, Double> coefficient) {
    return ratio.isPresent()
        ? ratio(ratio.get(), coefficient)
        : new Column<>(plain, coefficient::apply);
  }

  private <V> Column<V> ratio(Ratio ratio, BiFunction<String, V, Double> coefficient) {
    return new Column<>(
        ratio.quantity() + " ratio",
        (name, value) -> new Numeral(factor(name, coefficient.apply(name, value))));
  }

  private @Nullable Numeral selected(String name) {
    Double share = stability.get(column(name));
    return share == null ? null : new Numeral(Wording.percent(share));
  }

  private static @Nullable Numeral chance(double p) {
    return Double.isNaN(p) ? null : new Numeral(p < 1e-4 ? "<0.0001" : Numbers.rounded(p, 2));
  }

  /** A ratio near 1 keeps two digits of its distance from 1. */
  private String factor(String name, double coefficient) {
    double factor = Math.exp(coefficient * step(name));
    return factor > 1e6 ? ">10⁶" : factor < 1e-6 ? "<10⁻⁶" : Wording.apart(factor, 1);
  }

  /** The column behind a term, which may name a level and its reference. */
  private String column(String term) {
    String name = term;
    while (!positions.containsKey(name) && name.contains(VERSUS)) {
      name = name.substring(0, name.lastIndexOf(VERSUS));
    }
    return name;
  }

  private Optional<Matrix.Entries> entries(String term) {
    return Optional.ofNullable(positions.get(column(term)))
        .flatMap(j -> fit.data().training().map(rows -> rows.features().entries(j)));
  }

  /** NaN if it is not known. */
  private double deviation(String term) {
    return deviations.computeIfAbsent(
        term,
        name ->
            entries(name)
                .map(each -> ColumnMoments.of(each, shares).deviation())
                .orElse(Double.NaN));
  }

  /** The rise in a term's column that its ratio is for: 1, or a power of ten near its deviation. */
  private double step(String term) {
    return steps.computeIfAbsent(
        term,
        name -> {
          double deviation = deviation(name);
          return deviation > 0
                  && (deviation < NARROW || deviation > WIDE)
                  && entries(name).filter(each -> !isIndicator(each)).isPresent()
              ? Math.pow(10, (double) Math.round(Math.log10(deviation)))
              : 1;
        });
  }

  private static boolean isIndicator(Matrix.Entries column) {
    return IntStream.range(0, column.count())
        .allMatch(k -> column.value(k) == 0 || column.value(k) == 1);
  }
}
