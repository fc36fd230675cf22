package org.onsager.scorer.row;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What does not count in the text of a cell. */
public final class CellText {
  private static final Set<String> MISSING =
      Set.of(
          "",
          "na",
          "n/a",
          "#n/a",
          "<na>",
          "nan",
          "-nan",
          "null",
          "?",
          "inf",
          "+inf",
          "-inf",
          "infinity",
          "+infinity",
          "-infinity");

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private CellText() {}

  /** NaN unless it is a decimal number. Java's own extras, such as "1f", are none. */
  public static double number(String text) {
    return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** The usual ways to write a missing cell, in lower case. */
  public static Set<String> missingSpellings() {
    return MISSING;
  }

  /** By the usual list. */
  public static boolean isMissing(String text) {
    return MISSING.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Spreadsheets pad with no-break spaces too. */
  public static boolean isSpace(char c) {
    return c <= ' ' || (c >= '\u00A0' && Character.isSpaceChar(c));
  }

  /** In Unicode's composed form. */
  public static String composed(String text) {
    // The normaliser is slow to load, and leaves ASCII as it is.
    for (int k = 0; k < text.length(); k++) {
      if (text.charAt(k) > Byte.MAX_VALUE) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
