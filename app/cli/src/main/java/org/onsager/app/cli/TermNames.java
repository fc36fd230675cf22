package org.onsager.app.cli;

import java.util.ArrayList;
import java.util.List;

/** Lists of names that may be terms, which have commas of their own. */
final class TermNames {
  private TermNames() {}

  /** Undoes the splitting of a list at each comma between parentheses, as in spline(a,4). */
  static String[] rejoined(String[] pieces) {
    List<String> names = new ArrayList<>();
    long open = 0;
    for (String piece : pieces) {
      names.add(open > 0 ? names.remove(names.size() - 1) + "," + piece.strip() : piece);
      open = Math.max(0, open + piece.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum());
    }
    return open > 0 ? pieces : names.toArray(String[]::new);
  }
}
