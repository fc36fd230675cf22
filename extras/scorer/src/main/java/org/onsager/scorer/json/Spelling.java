package org.onsager.scorer.json;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words the message for a name that is not among the known ones. */
public final class Spelling {
  private static final int MAX_LISTED = 20;

  private Spelling() {}

  /** For example: "Unknown loss 'hubr'. Did you mean 'huber'? Available: hinge, huber." */
  public static String unknown(String what, String name, Collection<String> known) {
    String suggestion = nearest(name, known).map(n -> " Did you mean '" + n + "'?").orElse("");
    return "Unknown " + what + " '" + name + "'." + suggestion + " Available: " + list(known) + ".";
  }

  /** The names separated by commas, cut short if there are many. */
  public static String list(Collection<String> names) {
    return names.isEmpty() ? "none" : list(names, MAX_LISTED);
  }

  /** The same with at most so many shown. */
  public static String list(Collection<String> names, int most) {

    String shown = names.stream().limit(most).collect(Collectors.joining(", "));
    int hidden = names.size() - most;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }

  private static Optional<String> nearest(String name, Collection<String> known) {
    return known.stream()
        .filter(candidate -> distance(name, candidate) <= Math.max(2, candidate.length() / 2))
        .min(Comparator.comparingInt(candidate -> distance(name, candidate)));
  }

  /** Levenshtein distance, ignoring case. */
  private static int distance(String first, String second) {
    String from = first.toLowerCase(Locale.ROOT);
    String to = second.toLowerCase(Locale.ROOT);
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
