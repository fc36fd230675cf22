package org.onsager.app.report;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.ReferenceLevels;
import org.onsager.app.fit.WaldIntervals;
import org.onsager.app.io.RowWriter;
import org.onsager.app.io.TableRowWriter;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.TermSizes;
import org.onsager.app.result.Contrasts;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.Rating;
import org.onsager.app.result.Term;
import org.onsager.app.result.TermSize;
import org.onsager.app.result.TermTest;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Responses;

/** The body of a model's summary: its largest terms, and any intervals and shares. */
final class TermListing {
  static final int MAX_OUTPUTS = 10;

  /** The rows of all outputs together. Whoever fits with no penalty reads every coefficient. */
  private static final int ROWS = 15;

  private static final int UNPENALIZED_ROWS = 45;
  private static final int MIN_ROWS = 5;
  private static final int TESTED_ROWS = 10;

  private final ModelDescription description;
  private final FittedModel model;
  private final Optional<FitOutcome> fit;
  private final Message.Style style;
  private final UnaryOperator<String> named;

  TermListing(ModelDescription description, Optional<FitOutcome> fit, Message.Style style) {
    this.description = description;
    this.model = description.model();
    this.fit = fit;
    this.style = style;
    this.named = ReferenceLevels.naming(model);
  }

  /** Each block after a blank line, for one of so many models that share the room. */
  String text(int models) {
    if (!(model.predictors().get(0) instanceof LinearModel)) {
      return "";
    }
    List<Inference> errors =
        fit.isPresent() && fit.get().choice() instanceof Choice.Penalized made
            ? made.inferences()
            : List.of();
    int outputs = model.predictors().size();
    int room = description.penalized() && errors.isEmpty() ? ROWS : UNPENALIZED_ROWS;
    int rows = Math.max(MIN_ROWS, room / (models * outputs));
    StringBuilder text = new StringBuilder();
    if (models == 1) {
      text.append("\n" + Summary.lines(Map.of("Effects", caption())));
    }
    for (int k = 0; k < Math.min(outputs, MAX_OUTPUTS); k++) {
      boolean reference =
          k == 0
              && model.fits(Responses.Kind.CLASSES)
              && !(description.penalized() && errors.isEmpty());
      if (!model.labels().isEmpty()) {
        String label = model.labels().get(k) + (reference ? ", the reference" : "");
        text.append("\n" + Summary.lines(Map.of(noun(), label)));
      }
      if (!reference) {
        text.append(terms(model.predictors().get(k), errors.stream().skip(k).findFirst(), rows));
      }
    }
    text.append(otherOutputs());
    text.append(thresholds());
    fit.flatMap(own -> own.findings().intervals())
        .ifPresent(all -> text.append(intervals(all) + termTests(all.termTests())));
    fit.map(own -> own.findings().stability())
        .filter(shares -> !shares.isEmpty())
        .ifPresent(shares -> text.append(stability(shares)));
    return text.toString();
  }

  /** The terms of an additive model, by their importance. */
  String ranked() {
    List<TermSize> all = TermSizes.of(model);
    int shown = shown(all.size(), ROWS);

    return "\n"
        + Summary.lines(
            Map.of(
                "Terms",
                "importance is how much each moves the "
                    + Ratio.unit(model)
                    + ", as a standard deviation"))
        + table(
            List.of("term", "importance", "degrees of freedom"),
            all.stream()
                .limit(shown)
                .map(
                    term ->
                        List.of(
                            term.name(),
                            brief(term.importance(), 3),
                            Math.rint(10 * term.degreesOfFreedom()) / 10))
                .toList())
        + Wording.when(shown < all.size(), "and %s smaller; ", Wording.count(all.size() - shown))
        + RatingTable.asked(style)
        + " lists their values\n"
        + thresholds();
  }

  private String caption() {
    return "on the "
        + Ratio.unit(model)
        + (description.overview().equals(Overview.NONE)
            ? ""
            : ", the largest first; standardised is per standard deviation");
  }

  private String noun() {
    return model.classLabels().isEmpty() ? "Target" : "Class";
  }

  /** A line on the classes or targets that there is no room for, if any. */
  String otherOutputs() {
    int left = model.labels().size() - MAX_OUTPUTS;
    return left > 0
        ? "\n"
            + more(
                left,
                model.classLabels().isEmpty() ? "more targets" : "more classes",
                "csv",
                "coefficients")
        : "";
  }

  private String more(int count, String what, String format, String method) {
    Message.Setting all = new Message.Setting("format", format, method + "()");
    return "and " + Wording.count(count) + " " + what + "; " + style.write(all) + " lists all\n";
  }

  private String terms(Predictor output, Optional<Inference> errors, int room) {
    Map<String, Double> deviations = description.overview().deviations;
    List<Term> all = new ArrayList<>();
    List<Term> zeros = new ArrayList<>();
    model
        .coefficients(output)
        .forEach(
            (name, value) -> {
              if (value != 0) {
                all.add(new Term(name, value, value * deviations.getOrDefault(name, 0.0)));
              } else if (errors.filter(each -> each.coefficients().containsKey(name)).isPresent()) {
                zeros.add(new Term(name, 0, 0));
              }
            });
    Contrasts contrasts = model.contrasts(output, all, description.intercept());
    boolean sized = !description.overview().equals(Overview.NONE);
    List<String> header = new ArrayList<>(List.of("term", "coefficient"));
    if (sized) {
      header.add("standardised");
    }
    errors.ifPresent(each -> header.addAll(List.of("standard error", each.statistic(), "p")));
    List<List<Object>> rows = new ArrayList<>();
    if (description.intercept()) {
      List<Object> row = new ArrayList<>(List.of(Rating.INTERCEPT, contrasts.intercept(), ""));
      errors.ifPresent(
          each -> row.addAll(test(contrasts.intercept(), each.intercept().orElseThrow())));
      row.add("");
      rows.add(row);
    }
    zeros.addAll(0, contrasts.terms());
    for (Term term : zeros.subList(0, shown(zeros.size(), room))) {
      List<Object> row =
          new ArrayList<>(
              List.of(named.apply(term.name()), term.coefficient(), brief(term.standardized(), 4)));
      if (errors.isPresent()) {
        double error = errors.get().coefficients().getOrDefault(term.name(), Double.NaN);
        double freedom = errors.get().freedom(term.name());
        row.addAll(test(term.coefficient(), error));
        row.add(
            error > 0 && freedom > 0
                ? brief(new Wald(term.coefficient(), error, freedom).p(), 2)
                : "NA");
      }
      rows.add(row);
    }
    int left = zeros.size() - shown(zeros.size(), room);
    return table(header, rows)
        + (left == 0
            ? ""
            : more(
                left,
                sized ? "smaller" : "more",
                errors.isPresent() ? "json" : "csv",
                "coefficients"));
  }

  /** A few more rows are not worth leaving out. */
  private static int shown(int rows, int room) {
    return rows <= room + room / 3 ? rows : room;
  }

  private static List<Object> test(double value, double error) {
    return List.of(brief(error, 4), error > 0 ? brief(value / error, 4) : "NA");
  }

  private static Object brief(double value, int digits) {
    return Double.isFinite(value) ? (Object) Double.valueOf(Numbers.rounded(value, digits)) : "NA";
  }

  private String intervals(Intervals intervals) {
    Map<String, Intervals.Interval> all = intervals.coefficients();
    double rate = 1 - intervals.level();
    return tested(
        "Intervals",
        Wording.format(
            "%s, %s%s; %s of %s significant at a false-discovery rate of %s",
            Wording.level(intervals.level()),
            intervals.method().equals(WaldIntervals.CLASSICAL) ? "Wald" : intervals.method(),
            model.fits(Responses.Kind.CLASSES)
                ? ", each class against " + model.labels().get(0)
                : "",
            all.values().stream().filter(each -> each.adjustedP() <= rate).count(),
            all.size(),
            Wording.level(rate)),
        List.of("term", "estimate", "low", "high", "p", "adjusted p"),
        all.entrySet().stream()
            .sorted(Comparator.comparingDouble(each -> each.getValue().p()))
            .map(
                each ->
                    List.of(
                        named.apply(each.getKey()),
                        brief(each.getValue().estimate(), 4),
                        brief(each.getValue().low(), 4),
                        brief(each.getValue().high(), 4),
                        brief(each.getValue().p(), 2),
                        brief(each.getValue().adjustedP(), 2)))
            .toList());
  }

  private String termTests(Map<String, TermTest> tests) {
    return tests.isEmpty()
        ? ""
        : tested(
            "Terms",
            "the test that a whole term has no effect",
            List.of("term", "chi-square", "degrees of freedom", "p"),
            tests.entrySet().stream()
                .sorted(Comparator.comparingDouble(each -> each.getValue().p()))
                .map(
                    each ->
                        List.of(
                            each.getKey(),
                            brief(each.getValue().statistic(), 4),
                            each.getValue().degreesOfFreedom(),
                            brief(each.getValue().p(), 2)))
                .toList(),
            "json",
            "intervals");
  }

  /**
   * They go with the terms as those are shown, where a category of two levels is one difference.
   */
  private String thresholds() {
    if (model.thresholds().isEmpty()) {
      return "";
    }
    double shift =
        model.isAdditive()
            ? 0
            : model
                .contrasts(
                    model.predictor(),
                    model.coefficients().entrySet().stream()
                        .map(each -> new Term(each.getKey(), each.getValue(), 0))
                        .toList(),
                    true)
                .intercept();
    return "\n"
        + Summary.lines(
            Map.of("Thresholds", "the link at which the classes above have the probability 0.5"))
        + table(
            List.of("between", "threshold"),
            model.namedThresholds().entrySet().stream()
                .map(each -> List.<Object>of(each.getKey(), each.getValue() - shift))
                .toList());
  }

  private String stability(Map<String, Double> shares) {
    return tested(
        "Stability",
        "the share of half-samples that selected each term",
        List.of("term", "share"),
        shares.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .map(each -> List.of(each.getKey(), brief(each.getValue(), 4)))
            .toList());
  }

  /** All of a few rows, or the first of many. */
  private String tested(String label, String line, List<String> header, List<List<Object>> rows) {
    return tested(label, line, header, rows, "csv", label.toLowerCase(Locale.ROOT));
  }

  private String tested(
      String label,
      String line,
      List<String> header,
      List<List<Object>> rows,
      String format,
      String method) {
    int shown = rows.size() <= 2 * TESTED_ROWS ? rows.size() : TESTED_ROWS;
    return "\n"
        + Summary.lines(Map.of(label, line))
        + table(header, rows.subList(0, shown))
        + (shown < rows.size() ? more(rows.size() - shown, "more", format, method) : "");
  }

  /** Cells past the header's are not written. */
  private static String table(List<String> header, List<List<Object>> rows) {
    StringWriter text = new StringWriter();
    RowWriter table = new TableRowWriter(text, header);
    rows.forEach(table::write);
    try {
      table.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
