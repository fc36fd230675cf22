package org.onsager.app.read;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.scorer.row.IsoDates;

/** What the text of a cell means when it is not a plain number. */
public final class Cells {
  private static final int MAX_SHOWN = 40;
  private static final Pattern FORMATTED =
      Pattern.compile(
          "[-+−(\\p{Sc}\\h']*+[.,]?\\p{Nd}[\\p{Nd}.,'’\\h]*+([eE][-+]?\\d+)?[-%)\\p{Sc}\\h]*+");

  /** Of the spellings of one level, the shortest is its name, whatever the order of the rows. */
  static final BinaryOperator<String> LEVEL_NAME =
      BinaryOperator.minBy(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private Cells() {}

  /** Whether a person would take the text for a number, as with 12% or $1,200. */
  static boolean looksNumeric(String text) {
    return FORMATTED.matcher(text).matches();
  }

  /** Whether a person would take the text for a number, a date or a month. */
  static boolean looksLikeQuantity(String text) {
    return looksNumeric(text) || Dates.resembles(text) || !Double.isNaN(IsoDates.daysOrMonth(text));
  }

  static String quoted(String text) {
    return "'" + shortened(text) + "'";
  }

  /** Names in quotes, cut short if there are many. */
  static String quoted(List<String> names) {
    return Names.list(names.stream().map(name -> "'" + name + "'").toList());
  }

  /** Some columns as the subject of a sentence. */
  static String columns(List<String> names) {
    return (names.size() == 1 ? "The column " : "The columns ") + quoted(names);
  }

  static String shortened(String text) {
    return (text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text)
        .replace('\n', ' ')
        .replace('\r', ' ');
  }

  /** Numbers by value if all are numbers, and otherwise alphabetically. */
  static List<String> sorted(Collection<String> levels) {
    Comparator<String> order =
        levels.stream().allMatch(level -> Numbers.parse(level).isPresent())
            ? Comparator.comparingDouble(Double::parseDouble)
            : String.CASE_INSENSITIVE_ORDER;
    return levels.stream().sorted(order.thenComparing(Comparator.naturalOrder())).toList();
  }

  /** For example "1 row" or "3 rows". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
