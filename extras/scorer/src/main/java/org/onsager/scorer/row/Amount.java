package org.onsager.scorer.row;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a column writes numbers for people, as $84,835.00, -$5, (1,200), 12 € or 8.90% are. The unit
 * is dropped, so a percentage stays in percent.
 *
 * @param unit a currency's symbol or %; empty for none
 * @param decimal the decimal mark. The other mark, a space or an apostrophe may group thousands
 */
public record Amount(String unit, char decimal) {
  private static final Pattern UNIT = Pattern.compile("(?:[A-Z]{1,2}(?=\\$))?\\p{Sc}|%");
  private static final Pattern SIGNED =
      Pattern.compile("([-+−]?)\\h*+([.,]?\\d[\\d.,'’\\h]*+)|\\(\\h*+([.,]?\\d[\\d.,'’\\h]*+)\\)");
  private static final Pattern POINT = digits("\\.", ",");
  private static final Pattern COMMA = digits(",", "\\.");

  private static Pattern digits(String mark, String group) {
    return Pattern.compile("(\\d*|[1-9]\\d{0,2}([" + group + "'’\\h]\\d{3})++)(" + mark + "\\d*)?");
  }

  /** The unit of a cell; empty if it has none. */
  public static String unitOf(String text) {
    Matcher unit = UNIT.matcher(text);
    return unit.find() ? unit.group() : "";
  }

  /** A cell's digits and marks, after a minus if it is negative; empty if it is no amount. */
  public static String figure(String text) {
    Matcher unit = UNIT.matcher(text);
    String rest = text;
    if (unit.find()) {
      String before = text.substring(0, unit.start());
      String after = text.substring(unit.end());
      if (before.chars().anyMatch(Character::isDigit)
          && after.chars().anyMatch(Character::isDigit)) {
        return "";
      }
      rest = CellText.strip(before + after);
      // The accounting format of a spreadsheet writes zero so.
      if (rest.equals("-")) {
        return "0";
      }
    }
    Matcher parts = SIGNED.matcher(rest);
    if (!parts.matches()) {
      return "";
    }
    return parts.group(3) != null
        ? "-" + CellText.strip(parts.group(3))
        : parts.group(1).replace("+", "").replace('−', '-') + parts.group(2);
  }

  /** The number of a cell that has this unit or none; else NaN. */
  public double read(String text) {
    String own = unitOf(text);
    String figure = figure(text);
    boolean negative = figure.startsWith("-");
    String size = figure.substring(negative ? 1 : 0);
    if (size.isEmpty()
        || !(own.isEmpty() || own.equals(unit))
        || !(decimal == '.' ? POINT : COMMA).matcher(size).matches()) {
      return Double.NaN;
    }
    StringBuilder plain = new StringBuilder();
    for (int k = 0; k < size.length(); k++) {
      char next = size.charAt(k);
      plain.append(next == decimal ? "." : Character.isDigit(next) ? next : "");
    }
    double value = Double.parseDouble(plain.toString());
    return !Double.isFinite(value) ? Double.NaN : negative ? 0 - value : value;
  }
}
