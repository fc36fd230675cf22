package org.onsager.app.io;

/** Keeps text as text in HTML, in XML and on a terminal. */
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

  /** Users' text on one line, and with no character that would steer a terminal. */
  public static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = Character.isISOControl(characters[i]) ? ' ' : characters[i];
    }
    return new String(characters);
  }
}
