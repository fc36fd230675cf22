package org.onsager.app.read;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
    Map<String, String> seen = new HashMap<>();
    for (String level : column.levels()) {
      String plain =
          UNSEEN.matcher(Normalizer.normalize(level, Normalizer.Form.NFKC)).replaceAll("");
      String twin = seen.put(plain.toLowerCase(Locale.ROOT), level);
      if (twin != null) {
        return Optional.of(
            Message.format(
                    "The column '%s' of %s has both %s and %s, which differ only in letter case,"
                        + " spacing, a full stop or Unicode form.",
                    column.name(), file, Cells.quoted(twin), Cells.quoted(level))
                .mend(
                    "Spell them alike or, if they are different levels, name the column in %s.",
                    Options.CATEGORICAL));
      }
    }
    return Optional.empty();
  }

  /**
   * A notice if two levels are one number, such as 1.1 and 1.10, which may be codes that differ.
   */
  static Optional<Message> equalNumbers(Column column) {
    Map<String, String> seen = new HashMap<>();
    for (String level : column.levels()) {
      String twin = seen.put(Levels.value(level), level);
      if (twin != null) {
        return Optional.of(
            Message.format(
                    "The column '%s' has both %s and %s, which are kept as different levels.",
                    column.name(), Cells.quoted(twin), Cells.quoted(level))
                .mend("If they are one, spell them alike."));
      }
    }
    return Optional.empty();
  }
}
