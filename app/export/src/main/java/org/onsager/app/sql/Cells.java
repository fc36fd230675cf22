package org.onsager.app.sql;

import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.real;
import static org.onsager.app.sql.Query.text;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.core.Numbers;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.Levels;

/** A table's cells as a model reads them. Each may be typed, or the text that a file had. */
final class Cells {
  private static final List<String> MISSING =
      CellText.missingSpellings().stream().sorted().toList();

  private final Query query;
  private final Layout.Named layout;

  /**
   * A number.
   *
   * @param value with any mean in a missing one's place; NULL if there is none
   * @param missing a condition
   */
  record Value(String value, String missing) {}

  Cells(Query query, Layout.Named layout) {
    this.query = query;
    this.layout = layout;
  }

  private static String cell(String column) {
    return "TRIM(CAST(" + Query.column(column) + " AS TEXT))";
  }

  private String isMissing(String column) {
    Optional<List<String>> named = layout.conventions().na();
    Stream<String> texts =
        named.map(all -> Stream.concat(Stream.of(""), all.stream())).orElse(MISSING.stream());
    return "COALESCE("
        + (named.isPresent() ? cell(column) : "LOWER(" + cell(column) + ")")
        + ", '') IN ("
        + texts.map(Query::text).collect(Collectors.joining(", "))
        + ")";
  }

  /** NULL where it is missing. */
  String number(String column) {
    String cell = Query.column(column);
    Amount amount = layout.conventions().amounts().get(column);
    if (amount != null && amount.decimal() == '.') {
      cell = "REPLACE(" + cell(column) + ", '(', '-')";
      for (String mark :
          new LinkedHashSet<>(
              List.of(")", ",", " ", amount.unit().isEmpty() ? "," : amount.unit()))) {
        cell = "REPLACE(" + cell + ", " + text(mark) + ", '')";
      }
    }
    // SQLite would read any other text as 0, or as the number that it starts with.
    String value =
        "CASE WHEN LTRIM(LOWER(CAST("
            + cell
            + " AS TEXT)), '0123456789.e+- ') = '' THEN "
            + real(cell)
            + " END";
    for (double named : layout.conventions().naNumbers()) {
      value = "NULLIF(" + value + ", " + Query.number(named) + ")";
    }
    return query.read(column, "CASE WHEN NOT " + isMissing(column) + " THEN " + value + " END");
  }

  /** An input of numbers or dates. A cell that is neither missing nor readable leaves it NULL. */
  Value number(Feature.Numeric input) {
    String name = input.name();
    String value =
        input.dates()
            ? Dates.days(
                query,
                name,
                WrittenDates.iso(
                    query,
                    name,
                    query.read(
                        name,
                        "REPLACE(REPLACE(REPLACE("
                            + cell(name)
                            + ", 'Z', ''), '+00:00', ''), '+00', '')"),
                    layout.conventions().dateStyle(name)))
            : number(name);
    if (!layout.imputed()) {
      return new Value(query.define(name, value), "1 = 0");
    }
    String named =
        input.dates()
            ? ""
            : Arrays.stream(layout.conventions().naNumbers())
                .mapToObj(
                    each ->
                        " OR "
                            + cell(name)
                            + " IN ("
                            + text(Numbers.exact(each))
                            + ", "
                            + text(Numbers.exact(each) + ".0")
                            + ")")
                .collect(Collectors.joining());
    String missing =
        query.read(name + " missing", "CASE WHEN " + isMissing(name) + named + " THEN 1 ELSE 0 END")
            + " = 1";
    return new Value(
        query.define(
            name,
            "CASE WHEN "
                + missing
                + " THEN "
                + Query.number(input.mean())
                + " ELSE "
                + value
                + " END"),
        missing);
  }

  /** The text of a level as the model spells it, or the empty text where it is missing. */
  String level(Feature.Category category) {
    String cell = cell(category.name());
    Levels known = new Levels(category.levels());
    StringBuilder others = new StringBuilder();
    Set<String> taken = new HashSet<>(category.levels());
    for (String level : category.levels()) {
      List<String> spellings =
          spellings(level)
              .filter(
                  each ->
                      known.find(each) < 0 || category.levels().get(known.find(each)).equals(level))
              .filter(taken::add)
              .map(Query::text)
              .toList();
      others.append(
          spellings.isEmpty()
              ? ""
              : " WHEN " + cell + " IN (" + String.join(", ", spellings) + ") THEN " + text(level));
    }
    return query.read(
        category.name(),
        "CASE WHEN " + isMissing(category.name()) + " THEN ''" + others + " ELSE " + cell + " END");
  }

  /** How a database writes a level that it holds as a number or a truth value. */
  private static Stream<String> spellings(String level) {
    if (level.equalsIgnoreCase("true")) {
      return Stream.of("true", "True", "TRUE", "1");
    }
    if (level.equalsIgnoreCase("false")) {
      return Stream.of("false", "False", "FALSE", "0");
    }
    double value = CellText.number(level);
    return !Double.isFinite(value)
        ? Stream.of()
        : value % 1 == 0
            ? Stream.of(Numbers.exact(value), Numbers.exact(value) + ".0")
            : Stream.of(Numbers.exact(value));
  }
}
