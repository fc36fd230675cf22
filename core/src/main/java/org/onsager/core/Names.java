package org.onsager.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.onsager.scorer.json.Spelling;

/** Words the message for a name that is not among the known ones. */
public final class Names {

  private Names() {}

  /** For example: "Unknown loss 'hubr'. Did you mean 'huber'? Available: hinge, huber." */
  public static String unknown(String what, String name, Collection<String> known) {
    return Spelling.unknown(what, name, known);
  }

  /**
   * The value whose text is this word, in any letter case.
   *
   * @throws InvalidInputException if there is none
   */
  public static <T> T choice(String what, String word, T[] values) {
    List<String> words = Arrays.stream(values).map(String::valueOf).toList();
    return Arrays.stream(values)
        .filter(value -> String.valueOf(value).equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> new InvalidInputException(unknown(what, word, words)));
  }

  /** The names separated by commas, cut short if there are many. */
  public static String list(Collection<String> names) {
    return Spelling.list(names);
  }
}
