package org.onsager.scorer.row;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a category's level by any of the ways in which programs write one value. */
public final class Levels {
  private static final Pattern WHOLE = Pattern.compile("(-?\\d+)(\\.0+|,00?)");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40}|,\\d\\d?)?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");
  private static final int AMBIGUOUS = -1;

  private final Map<String, Integer> byText = new HashMap<>();
  private final Map<String, Integer> byKey = new HashMap<>();
  private final Map<String, Integer> byValue = new HashMap<>();

  public Levels(List<String> levels) {
    for (int k = 0; k < levels.size(); k++) {
      byText.put(levels.get(k), k);
      byKey.merge(key(levels.get(k)), k, (first, second) -> AMBIGUOUS);
      byValue.merge(value(levels.get(k)), k, (first, second) -> AMBIGUOUS);
    }
  }

  /** The level of this text, or else the only one that it is another spelling of; or else −1. */
  public int find(String text) {
    Integer level = byText.get(text);
    level = level != null ? level : byKey.get(key(text));
    return level != null ? level : byValue.getOrDefault(value(text), -1);
  }

  /**
   * Equal for what is surely one level: 1 and 1.0, True and TRUE, and Unicode's forms of a word.
   */
  public static String key(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return text.toLowerCase(Locale.ROOT);
    }
    Matcher whole = WHOLE.matcher(text);
    return whole.matches() ? whole.group(1) : CellText.composed(text);
  }

  /** Equal also for 1.1 and 1.10, or 7 and 007, which one column may use as different codes. */
  public static String value(String text) {
    return NUMBER.matcher(text).matches()
        ? new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toString()
        : key(text);
  }
}
