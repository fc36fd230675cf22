package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.FitResult;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Intervals;
import org.onsager.core.Numbers;
import org.onsager.scorer.json.JsonObject;

/** Writes a fit's intervals and selection shares. */
final class SignificanceOutput {
  /** The parts of an interval, as the JSON and the CSV name them. */
  static final List<String> FIELDS =
      List.of("estimate", "standardError", "low", "high", "p", "adjustedP");

  private static final int MAX_WHOLE = 20;
  private static final int SHOWN = 10;

  private SignificanceOutput() {}

  /** In the order of the {@link #FIELDS}. */
  static List<Double> values(Intervals.Interval interval) {
    return List.of(
        interval.estimate(),
        interval.standardError(),
        interval.low(),
        interval.high(),
        interval.p(),
        interval.adjustedP());
  }

  /** Adds the keys {@code intervals} and {@code stability}, if they were asked for. */
  static void addTo(JsonObject json, FitResult result) {
    json.withAny("intervals", result.intervals().map(SignificanceOutput::json))
        .withAny("stability", Optional.of(result.stability()).filter(shares -> !shares.isEmpty()));
  }

  private static JsonObject json(Intervals intervals) {
    JsonObject coefficients = new JsonObject();
    intervals.coefficients().forEach((name, interval) -> coefficients.with(name, json(interval)));
    return new JsonObject()
        .with("method", intervals.method())
        .with("level", intervals.level())
        .with("coefficients", coefficients);
  }

  private static JsonObject json(Intervals.Interval interval) {
    JsonObject json = new JsonObject();
    Iterator<Double> values = values(interval).iterator();
    FIELDS.forEach(field -> json.with(field, values.next()));
    return json;
  }

  /** For people, after the table of terms. */
  static void write(FitResult result, Writer out) throws IOException {
    if (result.intervals().isPresent()) {
      write(result, result.intervals().get(), out);
    }
    if (!result.stability().isEmpty()) {
      out.write("\nStability  the share of half-samples that selected each term\n");
      table(
          List.of("term", "share"),
          result.stability().entrySet().stream()
              .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
              .map(each -> List.of(each.getKey(), TermTable.brief(each.getValue())))
              .toList(),
          out);
    }
  }

  private static void write(FitResult result, Intervals intervals, Writer out) throws IOException {
    Map<String, Intervals.Interval> all = intervals.coefficients();
    double rate = 1 - intervals.level();
    String reference =
        result.outputs().keySet().stream()
            .findFirst()
            .filter(label -> result.model().hasProbabilities())
            .map(label -> ", each class against " + Terminal.printable(label))
            .orElse("");
    out.write(
        String.format(
            Locale.ROOT,
            "\nIntervals  %s%%, %s%s; %d of %d significant at a false-discovery rate of %s%%\n",
            Numbers.rounded(100 * intervals.level(), 6),
            intervals.method().equals("wald") ? "Wald" : intervals.method(),
            reference,
            all.values().stream().filter(interval -> interval.adjustedP() <= rate).count(),
            all.size(),
            Numbers.rounded(100 * rate, 6)));
    table(
        List.of("term", "estimate", "low", "high", "p", "adjusted p"),
        all.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(Intervals.Interval::p)))
            .map(each -> row(each.getKey(), each.getValue()))
            .toList(),
        out);
  }

  private static List<Object> row(String name, Intervals.Interval interval) {
    return List.of(
        name,
        TermTable.brief(interval.estimate()),
        TermTable.brief(interval.low()),
        TermTable.brief(interval.high()),
        TermTable.brief(interval.p(), 2),
        TermTable.brief(interval.adjustedP(), 2));
  }

  /** All of a few rows, or the first of many. */
  private static void table(List<String> header, List<List<Object>> rows, Writer out)
      throws IOException {
    int shown = rows.size() <= MAX_WHOLE ? rows.size() : SHOWN;
    RowWriter writer = Format.TABLE.rows(out, header);
    rows.subList(0, shown).forEach(writer::write);
    writer.finish();
    if (shown < rows.size()) {
      out.write("and " + (rows.size() - shown) + " more; --format csv lists them all\n");
    }
  }
}
