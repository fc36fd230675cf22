package org.onsager.app.io;

/** Keeps text as text in HTML and XML. */
public final class Markup {
  private Markup() {}

  /** Safe between tags and in a quoted attribute. Characters that XML forbids become spaces. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if ("<>&\"'".indexOf(c) >= 0) {
                escaped.append("&#").append(c).append(';');
              } else {
                escaped.appendCodePoint(isAllowed(c) ? c : ' ');
              }
            });
    return escaped.toString();
  }

  private static boolean isAllowed(int c) {
    return c == '\n'
        || c == '\t'
        || !(Character.isISOControl(c)
            || Character.getType(c) == Character.SURROGATE
            || c == 0xfffe
            || c == 0xffff);
  }
}
