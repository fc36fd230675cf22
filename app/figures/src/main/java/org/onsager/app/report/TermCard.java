package org.onsager.app.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.CellChart;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Patches;
import org.onsager.app.chart.Series;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;

/** One additive term on a page: a curve, a table of levels, or a pair's lines or heat map. */
record TermCard(AdditiveTerm term, Layout layout) {
  /** Pixels. Three cards fill a page's width, and one a phone's. */
  private static final int WIDTH = 330;

  private static final int NARROW = 255;
  private static final int HEIGHT = 230;

  /** About so much of a chart's width is taken by its margins and the labels at its left. */
  private static final int MARGINS = 75;

  private static final int MAX_LINES = 4;
  private static final int LISTED_LEVELS = 12;

  /** The histogram's height, as a share of the effects' range. */
  private static final double HISTOGRAM = 0.18;

  /** Whether it is a table, as a number with two values is too. */
  boolean isListed() {
    TermAxis axis = term.axes().get(0);
    return term.axes().size() == 1
        && (axis.shape() == TermAxis.Shape.LEVELS
            ? axis.part().isEmpty()
            : axis.shape() == TermAxis.Shape.CURVE && axis.present() <= 2);
  }

  /**
   * The range that holds 0 and the effects of all cells with rows. It holds the usual intervals
   * too, but one that the rows hardly bound must not flatten every curve.
   */
  static Axis.Limits range(List<TermCard> cards) {
    DoubleSummaryStatistics effects = DoubleStream.of(0).summaryStatistics();
    DoubleSummaryStatistics ends = DoubleStream.of(0).summaryStatistics();
    double usual = 0;
    for (TermCard card : cards) {
      usual = Math.max(usual, Vectors.sum(Vectors.product(card.term.shares(), card.term.errors())));
      for (int cell : Vectors.support(card.term.shares())) {
        Datum datum = card.datum(0, cell);
        effects.accept(datum.y());
        ends.accept(datum.low());
        ends.accept(datum.high());
      }
    }
    double wanted = Math.max((effects.getMax() - effects.getMin()) / 4, 3 * usual);
    double room = wanted > 0 ? wanted : 1;
    return new Axis.Limits(
        Math.max(ends.getMin(), effects.getMin() - room) - room / 10,
        Math.min(ends.getMax(), effects.getMax() + room) + room / 10);
  }

  private Datum datum(double x, int cell) {
    return Datum.around(x, term.values()[cell], RatingTable.REACH * term.errors()[cell]);
  }

  /**
   * A term of one input is drawn over this range of effects, and a pair over its own.
   *
   * @param apart whether its neighbours have another range
   */
  void addTo(HtmlReport page, Axis.Limits shared, boolean apart) {
    TermAxis first = term.axes().get(0);
    boolean single = term.axes().size() == 1;
    List<String> remarks =
        new ArrayList<>(List.of("importance " + Wording.number(term.importance())));
    if (single && apart) {
      remarks.add("on a wider scale");
    }
    if (single && first.missing()) {
      remarks.add("missing in " + percent(term.shares()[first.present()]) + " of the rows");
    }
    for (TermAxis axis : term.axes()) {
      if (axis.part().isEmpty() && axis.levels().size() > InputAxis.MAX_LEVELS) {
        remarks.add(
            single
                ? unlisted()
                : Wording.format(
                    "the commonest %s of %s levels of %s",
                    InputAxis.MAX_LEVELS, axis.cells(), Wording.name(axis.name())));
      }
    }
    page.card(
        term.name(),
        String.join("; ", remarks),
        () -> {
          if (isListed()) {
            addLevels(page, Math.max(-shared.low(), shared.high()));
          } else if (single) {
            InputAxis x = new InputAxis(term, 0, layout);
            page.tile(panel("", x, trace("", x, k -> k, true), shared, WIDTH), WIDTH, HEIGHT);
          } else if (term.axes().size() == 2) {
            addPair(page, "", 0, WIDTH);
          } else {
            for (int cell = 0; cell < first.cells(); cell++) {
              addPair(
                  page,
                  named(first, cell),
                  cell * TermAxis.stride(term.axes(), 0),
                  first.cells() > 3 ? NARROW : WIDTH);
            }
          }
        });
  }

  private String named(TermAxis axis, int cell) {
    return Wording.name(axis.name())
        + (axis.shape() == TermAxis.Shape.STEPS && cell < axis.present() ? " in " : " = ")
        + CellNames.of(axis, layout).cell(axis, cell).text();
  }

  /** The cells, those that add most to the term's variance first. */
  private Stream<Integer> leading() {
    return IntStream.range(0, term.values().length)
        .boxed()
        .sorted(Comparator.comparingDouble(k -> -term.shares()[k] * Math.pow(term.values()[k], 2)));
  }

  private String unlisted() {
    int[] rest = leading().skip(LISTED_LEVELS).mapToInt(k -> k).toArray();
    DoubleSummaryStatistics effects =
        Arrays.stream(Vectors.select(term.values(), rest)).summaryStatistics();
    return Wording.format(
        "%s other levels, with %s of the rows, have effects from %s to %s",
        Wording.count(rest.length),
        percent(Vectors.sum(Vectors.select(term.shares(), rest))),
        Wording.number(effects.getMin(), 2),
        Wording.number(effects.getMax(), 2));
  }

  private void addLevels(HtmlReport page, double reach) {
    TermAxis axis = term.axes().get(0);
    CellNames names = CellNames.of(axis, layout);
    double[] values = term.values();
    int decimals = 2 - (int) Math.floor(Math.log10(reach));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    leading()
        .limit(values.length > InputAxis.MAX_LEVELS ? LISTED_LEVELS : values.length)
        .sorted(
            Comparator.comparingDouble(k -> axis.shape() == TermAxis.Shape.LEVELS ? -values[k] : k))
        .forEach(
            k -> {
              Datum at = datum(0, k);
              rows.add(
                  Arrays.<@Nullable Object>asList(
                      Wording.name(names.cell(axis, k).text()),
                      CellChart.interval(at.low() / reach, at.y() / reach, at.high() / reach),
                      new HtmlReport.Numeral(fixed(at.y(), decimals)),
                      new HtmlReport.Numeral(percent(term.shares()[k]))));
            });
    page.table(List.of("", "", "effect", "rows"), rows);
  }

  /** So that a column's points line up. */
  private static String fixed(double value, int decimals) {
    return Math.abs(decimals) > 6
        ? Wording.number(value)
        : BigDecimal.valueOf(value)
            .setScale(Math.max(0, decimals), RoundingMode.HALF_EVEN)
            .toPlainString();
  }

  private static String percent(double share) {
    return share > 0 && share < 0.001 ? "<0.1%" : Wording.percent(share);
  }

  /** The last two axes, whose cells start here in the table. */
  private void addPair(HtmlReport page, String title, int start, int width) {
    int last = term.axes().size() - 1;
    InputAxis slow = new InputAxis(term, last - 1, layout);
    InputAxis fast = new InputAxis(term, last, layout);
    boolean turned =
        slow.isCategory() == fast.isCategory()
            ? (slow.axis.cells() < fast.axis.cells()) != slow.isCategory()
            : slow.isCategory();
    InputAxis x = turned ? fast : slow;
    InputAxis y = turned ? slow : fast;
    IntBinaryOperator cell =
        (i, j) -> start + (turned ? j : i) * fast.axis.cells() + (turned ? i : j);
    int above = title.isEmpty() ? 0 : 20;
    if (!x.isCategory() && y.axis.cells() <= MAX_LINES) {
      List<Series> series = new ArrayList<>();
      y.cells.forEach(
          j ->
              series.addAll(
                  trace(named(y.axis, j), x, i -> cell.applyAsInt(i, j), y.cells.size() <= 2)));
      page.tile(panel(title, x, series, range(List.of(this)), width), width, HEIGHT + above);
      return;
    }
    List<Patches.Patch> patches = new ArrayList<>();
    for (int j = 0; j < y.cells.size(); j++) {
      for (int i = 0; i < x.cells.size(); i++) {
        int k =
            cell.applyAsInt(
                x.cells.get(i), y.cells.get(y.isCategory() ? y.cells.size() - 1 - j : j));
        patches.add(
            new Patches.Patch(
                x.left(i),
                x.right(i),
                y.left(j),
                y.right(j),
                term.shares()[k] > 0 ? term.values()[k] : Double.NaN));
      }
    }
    double reach = Vectors.largest(Vectors.select(term.values(), Vectors.support(term.shares())));
    int plot = Math.max(HEIGHT - 55, y.isCategory() ? 13 * y.cells.size() : 0);
    page.tile(
        new Panel(
                title,
                x.chart(false, width - MARGINS - (y.isCategory() ? 60 : 25), 0),
                y.chart(true, plot, 0),
                List.of())
            .over(new Patches(patches, reach > 0 ? reach : 1)),
        width,
        plot + 70 + above + (x.isCategory() ? 50 : 0));
  }

  private static Panel panel(
      String title, InputAxis x, List<Series> series, Axis.Limits range, int width) {
    double height = HISTOGRAM * (range.high() - range.low());
    double floor = range.low() - height;
    return new Panel(
            title,
            x.chart(false, width - MARGINS, 0.02),
            Axis.of("", false).between(floor, range.high()).guided(0),
            series)
        .over(x.histogram(floor, height));
  }

  /**
   * The effects along one input. A pair's line is grey where it has no rows.
   *
   * @param cell finds one of the input's cells in the term's table
   */
  private List<Series> trace(String name, InputAxis x, IntUnaryOperator cell, boolean banded) {
    boolean steps = x.axis.shape() == TermAxis.Shape.STEPS;
    IntPredicate seen = k -> term.axes().size() == 1 || term.shares()[cell.applyAsInt(k)] > 0;
    List<Datum> whole = new ArrayList<>();
    List<Datum> line = new ArrayList<>();
    List<Datum> points = new ArrayList<>();
    for (int k = 0; k < x.axis.cells(); k++) {
      Datum at = datum(x.centre(k), cell.applyAsInt(k));
      boolean missing = k == x.axis.present();
      if (seen.test(k) && (missing || x.isFew())) {
        points.add(missing && banded ? at : Datum.at(at.x(), at.y()));
      }
      for (double place :
          missing ? List.<Double>of() : steps ? List.of(x.left(k), x.right(k)) : List.of(at.x())) {
        whole.add(datum(place, cell.applyAsInt(k)));
        line.add(seen.test(k) ? datum(place, cell.applyAsInt(k)) : Datum.gap(place));
      }
      if (!steps && k + 1 < x.axis.present()) {
        Datum next = datum(0, cell.applyAsInt(k + 1));
        boolean joined = seen.test(k) && seen.test(k + 1);
        x.between(k)
            .forEach(
                (place, share) -> {
                  Datum mixed =
                      Datum.around(
                          place,
                          at.y() + share * (next.y() - at.y()),
                          (1 - share) * (at.high() - at.y()) + share * (next.high() - next.y()));
                  whole.add(mixed);
                  line.add(joined ? mixed : Datum.gap(place));
                });
      }
    }
    List<Series> series = new ArrayList<>();
    if (!line.equals(whole)) {
      series.add(new Series("", Mark.FAINT, whole));
    }
    if (banded) {
      series.add(new Series(name, Mark.BAND, line));
    }
    series.add(new Series(name, Mark.LINE, line));
    if (!points.isEmpty()) {
      series.add(new Series(name, Mark.POINTS, points));
    }
    return series;
  }
}
