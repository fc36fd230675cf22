package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.ColumnReading.Kind;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/** How the columns of the training file were read: in three lines at most, or as one table. */
record ColumnTable(Layout layout, List<ColumnReading> columns) {
  private static final int NAMED = 3;
  private static final int OPEN_ROWS = 8;
  private static final int MAX_ROWS = 500;

  /** The kinds that a user is likeliest to disagree with come first. */
  private static final List<Kind> ORDER =
      List.of(Kind.IDENTIFIER, Kind.EMPTY, Kind.DATE, Kind.AMOUNT, Kind.CATEGORY, Kind.NUMBER);

  static boolean isPlain(ColumnReading column) {
    return column.kind() == Kind.NUMBER && column.missing() == 0;
  }

  /** The columns may leave out those that are {@linkplain #isPlain plain}. */
  Map<String, String> lines() {
    Map<String, String> lines = new LinkedHashMap<>();
    // The layout tells most, and a model of an earlier release has no readings.
    List<Feature> features = layout instanceof Layout.Named named ? named.features() : List.of();
    long categories = features.stream().filter(Feature.Category.class::isInstance).count();
    List<String> dates =
        features.stream()
            .filter(each -> each instanceof Feature.Numeric number && number.dates())
            .map(each -> Wording.name(each.name()) + " in days")
            .toList();
    List<ColumnReading> amounts = of(Kind.AMOUNT);
    long numbers =
        (features.isEmpty() ? layout.names() : features).size()
            - categories
            - dates.size()
            - amounts.size();
    List<String> kinds =
        new ArrayList<>(
            List.of(
                Wording.when(numbers > 0, "%s", Wording.count(numbers, "number")),
                Wording.when(
                    categories > 0,
                    categories == 1 ? "%s category" : "%s categories",
                    Wording.count(categories)),
                Wording.when(
                    !amounts.isEmpty(),
                    "%s (%s)",
                    Wording.count(amounts.size(), "amount"),
                    names(amounts, ColumnTable::unit)),
                Wording.when(
                    !dates.isEmpty(),
                    "%s (%s)",
                    Wording.count(dates.size(), "date"),
                    Wording.list(dates, NAMED))));
    kinds.removeIf(String::isEmpty);
    lines.put("Columns", kinds.isEmpty() ? "none" : String.join(", ", kinds));
    List<ColumnReading> gaps =
        columns.stream()
            .filter(each -> each.missing() > 0)
            .sorted(Comparator.comparingLong(each -> -each.missing()))
            .toList();
    if (!gaps.isEmpty()) {
      long cells = gaps.stream().mapToLong(ColumnReading::missing).sum();
      lines.put(
          "Missing",
          Wording.count(cells, "cell") + " in " + names(gaps, each -> "") + "; " + gapsBecome());
    }
    List<ColumnReading> unused = columns.stream().filter(each -> each.kind().isLeftOut()).toList();
    if (!unused.isEmpty()) {
      lines.put("Left out", names(unused, each -> " (" + each.kind() + ")"));
    }
    return lines;
  }

  private String gapsBecome() {
    return layout instanceof Layout.Named named
            && named.features().stream().anyMatch(Feature::marksMissing)
        ? "'missing' has its own effect"
        : "each gets its column's average";
  }

  private List<ColumnReading> of(Kind kind) {
    return columns.stream().filter(each -> each.kind() == kind).toList();
  }

  private static String names(List<ColumnReading> some, Function<ColumnReading, String> remark) {
    return Wording.list(
        some.stream().map(each -> Wording.name(each.column()) + remark.apply(each)).toList(),
        NAMED);
  }

  private static String unit(ColumnReading amount) {
    return Wording.when(!amount.detail().isEmpty(), " in %s", amount.detail());
  }

  /** Adds the section, unless every column is plain. */
  void addTo(HtmlReport page, Message.Style style, boolean additive) {
    if (columns.stream().allMatch(ColumnTable::isPlain)) {
      return;
    }
    page.heading("How the columns were read")
        .paragraph(
            Wording.when(
                    !of(Kind.CATEGORY).isEmpty(), "Each level of a category has its own effect. ")
                + Wording.when(
                    columns.stream().anyMatch(each -> each.missing() > 0),
                    "Rows with missing cells are kept, and %s. ",
                    gapsBecome())
                + Wording.when(
                    columns.size() > MAX_ROWS,
                    "These are %s of %s columns.",
                    MAX_ROWS,
                    Wording.count(columns.size())))
        .table(
            List.of("column", "missing", "read as"),
            columns.stream()
                .sorted(
                    Comparator.<ColumnReading>comparingInt(
                            each -> Math.min(ORDER.indexOf(each.kind()), ORDER.size() - 2))
                        .thenComparingLong(each -> -each.missing())
                        .thenComparingInt(each -> ORDER.indexOf(each.kind())))
                .limit(MAX_ROWS)
                .map(
                    each ->
                        Arrays.<@Nullable Object>asList(
                            each.column(),
                            each.missing() == 0
                                ? null
                                : new HtmlReport.Numeral(Wording.count(each.missing())),
                            new HtmlReport.Prose(reading(each, additive).text(style))))
                .toList(),
            OPEN_ROWS);
  }

  private static Message reading(ColumnReading column, boolean additive) {
    return switch (column.kind()) {
      case NUMBER -> Message.of("A number");
      case AMOUNT -> Message.of("An amount", unit(column));
      case CATEGORY -> Message.of("A category of ", column.detail());
      case DATE ->
          Message.format(
              "A date%s%s",
              Wording.when(!column.detail().isEmpty(), " written as %s", column.detail()),
              additive
                  ? ""
                  : Message.format(
                      ", in days since 1970. For its month or weekday, use %s.", Options.EXPAND));
      case IDENTIFIER ->
          Message.format(
              "Left out, as it names the rows. To keep it, use %s or %s.",
              Options.CATEGORICAL, Options.NUMERIC);
      case EMPTY -> Message.of("Left out, as it has no value");
    };
  }
}
