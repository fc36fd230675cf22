package org.onsager.app.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.CellChart;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.TermSizes;
import org.onsager.app.result.TermSize;
import org.onsager.core.Message;

/** The sections on an additive model's terms: their ranking, and a card for each leading one. */
final class AdditiveSections {
  private static final int OPEN_ROWS = 10;
  private static final int MAX_ROWS = 200;
  private static final int MAX_CLASSES = 10;
  private static final int CARDS_IN_A_ROW = 3;

  /**
   * A term whose effects range so many times as far as the next one's keeps its scale to itself.
   */
  private static final double TOWERING = 4;

  private final FittedModel model;
  private final Message.Style style;
  private final List<TermSize> ranked;

  AdditiveSections(FittedModel model, Message.Style style) {
    this.model = model;
    this.style = style;
    this.ranked = TermSizes.of(model);
  }

  void addTo(HtmlReport page) {
    if (ranked.isEmpty()) {
      page.heading("Terms by importance").paragraph("No input varies, so the model has no terms.");
      return;
    }
    addRanking(page);
    if (model.labels().isEmpty()) {
      addTerms(page, 0, false, 3, 7);
      addTerms(page, 0, true, 2, 2);
      return;
    }
    int classes = model.labels().size();
    page.heading("The terms of each class")
        .paragraph(
            "A class's probability is the exponential of its score, over the sum of those of all"
                + " classes. So what counts is how an effect differs from class to class.%s",
            Wording.when(
                classes > MAX_CLASSES,
                " These are the first %s of %s classes.",
                MAX_CLASSES,
                classes))
        .paragraph(curves())
        .paragraph(ranked.stream().anyMatch(TermSize::isPair) ? pairs() : "");
    for (int k = 0; k < Math.min(classes, MAX_CLASSES); k++) {
      HtmlReport section = page.section("Class " + model.labels().get(k));
      addTerms(section, k, false, 1, classes <= 4 ? 3 : 1);
      addTerms(section, k, true, classes <= 4 ? 1 : 0, 1);
    }
  }

  private void addRanking(HtmlReport page) {
    boolean single = model.labels().isEmpty();
    boolean levelless = !model.criterion().hasIntercept();
    page.heading("Terms by importance")
        .paragraph(
            "The %s is %sthe sum of one effect from each term%s. A term's importance is the"
                + " standard deviation of its effect over the training rows%s, and d.f. its"
                + " effective degrees of freedom. Correlated inputs can stand in for each other,"
                + " and an effect is no proof of a cause. Every effect is listed by %s.",
            Ratio.unit(model),
            levelless
                ? "that of the baseline plus "
                : single
                    ? "the intercept, "
                        + Wording.number(model.predictor().intercept(), 4)
                        + ", plus "
                    : "its intercept plus ",
            model.schema().layout().hasOffset() ? ", and the offset" : "",
            single ? "" : ", as a root mean square over the classes",
            RatingTable.asked(style))
        .table(
            List.of("term", "importance", "", "d.f."),
            ranked.stream().limit(MAX_ROWS).map(this::row).toList(),
            OPEN_ROWS);
  }

  private List<@Nullable Object> row(TermSize term) {
    double largest = ranked.get(0).importance();
    return Arrays.<@Nullable Object>asList(
        term.name(),
        new HtmlReport.Numeral(Wording.number(term.importance())),
        CellChart.bar(largest > 0 ? term.importance() / largest : 0),
        new HtmlReport.Numeral(String.format(Locale.ROOT, "%.1f", term.degreesOfFreedom())));
  }

  private String curves() {
    return Wording.format(
        "Each chart shows what an input adds to the %s, where 0 is its average%s. Bands and bars"
            + " are 95% intervals, and the grey histogram shows where the training rows lie. The"
            + " curves share one scale, and the tables another, unless they say otherwise.",
        model.labels().isEmpty() ? Ratio.unit(model) : "score",
        Ratio.of(model)
            .filter(any -> model.labels().isEmpty())
            .map(
                ratio -> "; 0.1 multiplies the " + ratio.quantity() + " by about 1.1, and 0.7 by 2")
            .orElse(""));
  }

  private static String pairs() {
    return "A pair is what two inputs add together, on top of their own effects; a term of three"
        + " has a panel for each value of the first. Each has its own scale, and is grey"
        + " where no training row lies.";
  }

  /** So many rows of cards are open, and so many more closed. */
  private void addTerms(HtmlReport page, int output, boolean pairs, int openRows, int closedRows) {
    List<String> names =
        ranked.stream()
            .filter(term -> term.isPair() == pairs && term.importance() > 0)
            .map(TermSize::name)
            .toList();
    int open = Math.min(names.size(), CARDS_IN_A_ROW * openRows);
    int drawn = Math.min(names.size(), open + CARDS_IN_A_ROW * closedRows);
    if (model.labels().isEmpty() && !names.isEmpty()) {
      page.heading(pairs ? "Pairs" : "Curves and levels").paragraph(pairs ? pairs() : curves());
    }
    if (open > 0) {
      addCards(page, output, names.subList(0, open));
    }
    if (drawn > open) {
      page.folded(
          Wording.when(drawn < names.size(), "%s of ", drawn - open)
              + Wording.count(
                  names.size() - open, (open > 0 ? "smaller " : "") + (pairs ? "pair" : "term"))
              + (pairs ? "" : ", on scales of their own"),
          rest -> addCards(rest, output, names.subList(open, drawn)));
    }
  }

  private void addCards(HtmlReport page, int output, List<String> names) {
    Map<Boolean, List<String>> alike =
        names.stream().collect(Collectors.partitioningBy(name -> cards(name).get(0).isListed()));
    Map<String, Axis.Limits> ranges = new HashMap<>();
    Set<String> apart = new HashSet<>();
    for (List<String> kind : alike.values()) {
      apart.addAll(towering(kind));
      Axis.Limits shared = range(kind.stream().filter(name -> !apart.contains(name)).toList());
      kind.forEach(name -> ranges.put(name, apart.contains(name) ? range(List.of(name)) : shared));
    }
    page.cards(
        () ->
            names.forEach(
                name ->
                    cards(name)
                        .get(output)
                        .addTo(
                            page, Objects.requireNonNull(ranges.get(name)), apart.contains(name))));
  }

  /** Those, fewer than half, whose scale would flatten all the others. */
  private List<String> towering(List<String> names) {
    ToDoubleFunction<String> span =
        name -> range(List.of(name)).high() - range(List.of(name)).low();
    List<String> widest =
        names.stream().sorted(Comparator.comparingDouble(span).reversed()).toList();
    int count = (names.size() - 1) / 2;
    while (count > 0
        && span.applyAsDouble(widest.get(count - 1))
            < TOWERING * span.applyAsDouble(widest.get(count))) {
      count--;
    }
    return widest.subList(0, count);
  }

  /** All classes share it, since it is they that are compared. */
  private Axis.Limits range(List<String> names) {
    return TermCard.range(names.stream().flatMap(name -> cards(name).stream()).toList());
  }

  /** A term's card for each class. */
  private List<TermCard> cards(String name) {
    return model.predictors().stream()
        .flatMap(
            output ->
                ((AdditiveModel) output)
                    .terms().stream().filter(term -> term.name().equals(name)).limit(1))
        .map(term -> new TermCard(term, model.schema().layout()))
        .toList();
  }
}
