package org.onsager.app.sql;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/**
 * One {@code SELECT} over a chain of steps, each of which names some values for the next. It keeps
 * to what PostgreSQL and SQLite share, and every name and text of a user's is quoted here.
 */
final class Query {
  static final String ZERO = "0.0";

  /** PostgreSQL takes 1,664 values in a row, and SQLite 2,000. */
  private static final int MAX_VALUES = 1600;

  /** Keeps a planner from pasting each named value's formula into every place that uses it. */
  private static final String FENCE = "LIMIT 9223372036854775807 OFFSET 0";

  /** SQLite limits how deep an expression is, and a plain sum is as deep as it is long. */
  private static final int MAX_TERMS = 50;

  private static final Pattern NAME = Pattern.compile("\\bv\\d+_\\w*");

  private final List<List<String>> layers = new ArrayList<>();
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, Integer> depths = new HashMap<>();

  /**
   * A column of the table. Without the table's name, SQLite would take one that is absent for a
   * text.
   */
  static String column(String name) {
    return "input." + quoted(name, "\"");
  }

  static String text(String value) {
    return quoted(value, "'");
  }

  private static String quoted(String value, String mark) {
    if (value.indexOf(0) >= 0) {
      throw InvalidInputException.of(
          "SQL cannot hold the NUL character in '%s'.", value.replace('\0', ' '));
    }
    return mark + value.replace(mark, mark + mark) + mark;
  }

  /** With a point, since a division of whole numbers would be rounded. */
  static String number(double value) {
    String digits = Numbers.exact(Math.abs(value));
    String real = digits.chars().allMatch(Character::isDigit) ? digits + ".0" : digits;
    return value < 0 ? "(-" + real + ")" : real;
  }

  static String real(String value) {
    return "CAST(" + value + " AS DOUBLE PRECISION)";
  }

  /** The terms that are not zero, joined by this text with its plus. */
  static String sum(List<String> terms, String plus) {
    List<String> kept = terms.stream().filter(term -> !term.equals(ZERO)).toList();
    if (kept.size() > MAX_TERMS) {
      return sum(
          Lists.partition(kept, MAX_TERMS).stream().map(part -> sum(part, plus)).toList(), plus);
    }
    return kept.isEmpty()
        ? ZERO
        : kept.size() == 1 ? kept.get(0) : "(" + String.join(plus, kept) + ")";
  }

  static String sum(List<String> terms) {
    return sum(terms, " + ");
  }

  static String times(String factor, String value) {
    return factor.equals(ZERO) || value.equals(ZERO) ? ZERO : factor + " * " + value;
  }

  /** The polynomial with these coefficients, from the constant up. */
  static String polynomial(double[] coefficients, String x) {
    String value = ZERO;
    for (int k = coefficients.length - 1; k >= 0; k--) {
      value = sum(List.of(number(coefficients[k]), times(x, value)));
    }
    return value;
  }

  /**
   * Names a formula of the table's columns alone, or of values that have names. The hint is for
   * readers.
   */
  String define(String hint, String formula) {
    if (depths.containsKey(formula)) {
      return formula;
    }
    return define(
        hint,
        formula,
        NAME.matcher(formula)
            .results()
            .mapToInt(found -> depths.getOrDefault(found.group(), -1) + 1)
            .max()
            .orElse(0));
  }

  /** The same for a formula of columns, whose texts may look like anything. */
  String read(String hint, String formula) {
    return define(hint, formula, 0);
  }

  private String define(String hint, String formula, int depth) {
    String known = names.get(formula);
    if (known != null) {
      return known;
    }
    if (names.size() == MAX_VALUES) {
      throw new InvalidInputException(
          "SQL cannot hold this model, which needs more than "
              + MAX_VALUES
              + " values in a row. Fit one with fewer inputs.");
    }
    String word = hint.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
    String name = "v" + (names.size() + 1) + "_" + word.substring(0, Math.min(30, word.length()));
    while (layers.size() <= depth) {
      layers.add(new ArrayList<>());
    }
    layers.get(depth).add(formula + " AS " + name);
    names.put(formula, name);
    depths.put(name, depth);
    return name;
  }

  /** The query with these columns, by their names. */
  String select(Map<String, String> outputs) {
    // Nested queries would overflow the parser of an old SQLite.
    List<String> steps = new ArrayList<>();
    for (int depth = 0; depth < layers.size(); depth++) {
      steps.add(
          "step%s AS (SELECT%s\n  %s\nFROM %s %s)"
              .formatted(
                  depth + 1,
                  depth == 0 ? "" : " *,",
                  String.join(",\n  ", layers.get(depth)),
                  depth == 0 ? "input" : "step" + depth,
                  FENCE));
    }
    String from =
        steps.isEmpty()
            ? "input"
            : "(WITH\n%s\nSELECT * FROM step%s) AS steps"
                .formatted(String.join(",\n", steps), steps.size());
    return outputs.entrySet().stream()
        .map(each -> each.getValue() + " AS " + quoted(each.getKey(), "\""))
        .collect(Collectors.joining(",\n  ", "SELECT\n  ", "\nFROM " + from + "\n"));
  }
}
