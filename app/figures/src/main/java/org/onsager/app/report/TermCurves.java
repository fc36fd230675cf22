package org.onsager.app.report;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.TermRow;
import org.onsager.scorer.model.Terms;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.Encoding;

/**
 * The fitted effect of each expanded input, with a line for each value of what it is multiplied by.
 */
final class TermCurves {
  private static final int MAX_PANELS = 18;
  private static final int MAX_LEVELS = 60;
  private static final int STEPS = 120;
  private static final int DATE_TICKS = 4;

  /** As many as there are colours. */
  private static final int MAX_LINES = 7;

  /** A number with so few values is drawn at those alone. */
  private static final int FEW = 3;

  private final Terms terms;
  private final double[] coefficients;
  private final TermRow encoder;
  private final Map<String, Integer> positions = new HashMap<>();
  private final int[] starts;

  TermCurves(Layout.Named layout, double[] coefficients) {

    this.terms = layout.terms();
    this.coefficients = coefficients;
    this.encoder = new TermRow(layout);
    this.starts = new int[layout.features().size() + 1];
    for (Feature feature : layout.features()) {
      int j = positions.size();
      positions.put(feature.name(), j);
      starts[j + 1] = starts[j] + feature.names().size();
    }
  }

  /**
   * Adds the section, if the layout has terms.
   *
   * @param coefficients of one output, on the original scale
   */
  static void addTo(HtmlReport page, Layout layout, double[] coefficients) {
    if (layout instanceof Layout.Named named && !named.terms().isEmpty()) {
      new TermCurves(named, coefficients).addTo(page.heading("Fitted curves"));
    }
  }

  private void addTo(HtmlReport page) {
    List<List<String>> views = views();
    page.paragraph(
        "The linear predictor as one input varies, less its value for the average row. The other"
            + " inputs stay at their training means, and categories at their training shares."
            + (views.size() > MAX_PANELS
                ? " Of " + views.size() + " curves, the first " + MAX_PANELS + " are drawn."
                : ""));
    List<Panel> single = new ArrayList<>();
    for (List<String> view : views.subList(0, Math.min(MAX_PANELS, views.size()))) {
      Panel panel = panel(view);
      if (view.size() == 1) {
        single.add(panel);
      } else {
        page.figure(Figure.of(List.of(panel)));
      }
    }
    if (!single.isEmpty()) {
      page.figure(Figure.of(single));
    }
  }

  /** What can be varied: a category, or the input behind a function of numbers. */
  private String axis(String name) {
    return terms.variable(name) instanceof Variable.Derived derived && derived.category().isEmpty()
        ? axis(derived.argument())
        : name;
  }

  private List<String> axes(Product product) {
    return product.factors().stream().map(this::axis).distinct().toList();
  }

  /** The axis of each panel, and then any whose values are its lines. */
  List<List<String>> views() {
    Set<String> expanded = new LinkedHashSet<>();
    terms.variables().stream()
        .filter(variable -> variable instanceof Variable.Derived)
        .forEach(variable -> expanded.add(axis(variable.name())));

    Comparator<String> richestFirst =
        Comparator.<String>comparingInt(name -> -values(name).size())
            .thenComparing(name -> !expanded.contains(name));
    Map<Set<String>, List<String>> views = new LinkedHashMap<>();
    for (Product product : terms.products()) {
      List<String> axes = axes(product);
      for (int second = 1; second < axes.size(); second++) {
        for (String first : axes.subList(0, second)) {
          List<String> pair = Stream.of(first, axes.get(second)).sorted(richestFirst).toList();
          views.putIfAbsent(Set.copyOf(pair), pair);
        }
      }
    }
    List<String> drawn = views.values().stream().map(view -> view.get(0)).toList();
    expanded.removeAll(drawn);
    expanded.forEach(name -> views.put(Set.of(name), List.of(name)));
    return List.copyOf(views.values());
  }

  Panel panel(List<String> view) {
    String across = view.get(0);
    Optional<Feature.Category> category = terms.variable(across).category();
    List<Double> values = values(across);
    List<Integer> products =
        IntStream.range(0, terms.products().size())
            .filter(k -> !Collections.disjoint(axes(terms.products().get(k)), view))
            .boxed()
            .toList();
    double[] row = Vectors.filled(view.size(), Double.NaN);
    double average = link(view, row, products);
    List<Series> series = new ArrayList<>();
    for (double line : view.size() == 1 ? List.of(Double.NaN) : lines(view.get(1))) {
      List<Datum> data = new ArrayList<>();
      row[view.size() - 1] = line;
      for (double value : values) {
        row[0] = value;
        data.add(
            Datum.at(
                category.isPresent() ? data.size() : value, link(view, row, products) - average));
      }
      String name = view.size() == 1 ? "" : view.get(1) + " = " + label(view.get(1), line);
      series.add(new Series(name, Mark.LINE, data));
      if (values.size() <= MAX_LEVELS) {
        series.add(new Series(name, Mark.POINTS, data));
      }
    }
    Map<Double, String> labels = new HashMap<>();
    if (category.isPresent()) {
      values.forEach(value -> labels.put((double) labels.size(), label(across, value)));
    } else if (holdsDates(across)) {
      IntStream.range(0, DATE_TICKS)
          .mapToObj(k -> values.get((2 * k + 1) * values.size() / (2 * DATE_TICKS)))
          .forEach(value -> labels.put(value, label(across, value)));
    }
    return new Panel(
        view.size() == 1 ? "" : across + " by " + view.get(1) + cut(view.get(1), MAX_LINES),
        Axis.of(across + cut(across, MAX_LEVELS), false).labelled(labels),
        Axis.of("effect", false),
        series);
  }

  private String cut(String name, int most) {
    int levels = terms.variable(name).category().map(each -> each.levels().size()).orElse(0);
    return levels > most ? " (the commonest " + most + " of " + levels + " levels)" : "";
  }

  /** Positions of levels, or numbers over the training range. */
  private List<Double> values(String name) {
    Optional<Feature.Category> category = terms.variable(name).category();
    if (category.isPresent()) {
      return commonest(category.get(), MAX_LEVELS);
    }
    List<Double> known = quantiles(name).stream().distinct().toList();
    double low = known.get(0);
    double high = known.get(known.size() - 1);
    boolean curved =
        terms.variables().stream()
            .anyMatch(each -> each instanceof Variable.Derived && axis(each.name()).equals(name));
    return known.size() <= FEW && !curved
        ? known
        : IntStream.rangeClosed(0, STEPS).mapToObj(k -> low + (high - low) * k / STEPS).toList();
  }

  /** The commonest levels, or the quartiles, with the ends if ties leave few values. */
  private List<Double> lines(String name) {
    Optional<Feature.Category> category = terms.variable(name).category();
    if (category.isPresent()) {
      return commonest(category.get(), MAX_LINES);
    }
    List<Double> all = quantiles(name);
    List<Double> distinct = all.stream().distinct().toList();
    return distinct.size() <= FEW
        ? distinct
        : all.subList(1, all.size() - 1).stream().distinct().toList();
  }

  private List<Double> quantiles(String name) {
    return ((Variable.Input) terms.variable(name)).quantiles();
  }

  private static List<Double> commonest(Feature.Category category, int most) {
    return IntStream.range(0, category.levels().size())
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -category.shares().get(k)))
        .limit(most)
        .sorted()
        .map(Integer::doubleValue)
        .toList();
  }

  private boolean holdsDates(String name) {
    return terms.variable(name) instanceof Variable.Input input
        && input.feature() instanceof Feature.Numeric numeric
        && numeric.dates();
  }

  private String label(String name, double value) {
    return terms
        .variable(name)
        .category()
        .map(category -> category.levels().get((int) value))
        .map(Encoding::shown)
        .orElseGet(
            () ->
                holdsDates(name)
                    ? LocalDate.ofEpochDay((long) Math.floor(value)).toString()
                    : Numbers.rounded(value, 4));
  }

  /**
   * The part of the link that these axes reach, with each at its value, or for NaN at its average.
   * NaN if a function does not take that value.
   */
  private double link(List<String> axes, double[] values, List<Integer> products) {
    double[] sum = {0};
    Encoding.Sink sink = (column, value) -> sum[0] += coefficients[column] * value;
    Map<Integer, Double> cells = new HashMap<>();
    for (int a = 0; a < axes.size(); a++) {
      if (terms.variable(axes.get(a)) instanceof Variable.Input input) {
        int j = Objects.requireNonNull(positions.get(input.name()));
        // The average row has its mean, and is not marked as missing.
        double cell =
            Double.isNaN(values[a]) && input.feature() instanceof Feature.Numeric numeric
                ? numeric.mean()
                : values[a];
        cells.put(j, cell);
        input.feature().encoding(starts[j]).encode(cell, sink);
      }
    }
    encoder.read(
        j -> cells.getOrDefault(j, Double.NaN),
        new TermRow.Faults() {
          @Override
          public void outside(int feature, Variable.Derived function, double argument) {
            sum[0] = Double.NaN;
          }

          @Override
          public void unseen(int feature, Feature.Category category, String level) {
            // Its level is set below.
          }
        });
    for (Variable variable : terms.variables()) {
      if (variable instanceof Variable.Derived && variable.category().isPresent()) {
        int a = axes.indexOf(variable.name());
        encoder.setLevel(terms.position(variable.name()), a < 0 ? Double.NaN : values[a]);
      }
    }
    products.forEach(product -> encoder.encode(product, sink));
    return sum[0];
  }
}
