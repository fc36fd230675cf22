package org.onsager.app.read;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.row.Levels;

/**
 * Finds levels that are probably one level typed in two ways, which would split its rows unseen.
 */
final class LookAlikes {
  private static final Pattern UNSEEN = Pattern.compile("[\\s\\p{Cc}\\p{Cf}]|(?<=\\p{L})\\.$");

  private LookAlikes() {}

  /**
   * Letter case, spacing, a final full stop and Unicode's spellings of one letter make no
   * difference.
   */
  static Optional<Message> fault(Column column, Object file) {
    return twins(column, LookAlikes::plain)
        .map(
            twins ->
                Message.format(
                        "The column '%s' of %s has both %s, which differ only in letter case,"
                            + " spacing, a full stop or Unicode form.",
                        column.name(), file, twins)
                    .mend(
                        "Spell them alike or, if they are different levels, name the column in %s.",
                        Options.CATEGORICAL));
  }

  private static String plain(String level) {
    String composed = Normalizer.normalize(level, Normalizer.Form.NFKC);
    return UNSEEN.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /**
   * A notice if two levels are one number, such as 1.1 and 1.10, which may be codes that differ.
   */
  static Optional<Message> equalNumbers(Column column) {
    return twins(column, Levels::value)
        .map(
            twins ->
                Message.format(
                        "The column '%s' has both %s, which are kept as different levels.",
                        column.name(), twins)
                    .mend("If they are one, spell them alike."));
  }

  /** The first two levels with one key, in words. */
  private static Optional<String> twins(Column column, UnaryOperator<String> key) {
    Map<String, String> seen = new HashMap<>();
    for (String level : column.levels()) {
      String twin = seen.put(key.apply(level), level);
      if (twin != null) {
        return Optional.of(Cells.quoted(twin) + " and " + Cells.quoted(level));
      }
    }
    return Optional.empty();
  }
}
