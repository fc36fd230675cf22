package org.onsager.scorer.json;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses RFC 8259 into maps, lists, text, longs, doubles, booleans and nulls. */
final class JsonParser {
  private static final int MAX_DEPTH = 100;
  private static final Pattern WORD =
      Pattern.compile("true|false|null|-?(?:0|[1-9]\\d*)((?:\\.\\d+)?(?:[eE][-+]?\\d+)?)");

  private final String text;
  private final Matcher word;
  private int at;

  JsonParser(String text) {
    this.text = text;
    this.word = WORD.matcher(text);
    this.at = text.startsWith("\uFEFF") ? 1 : 0;
  }

  @Nullable Object document() {
    Object root = value(0);
    skipSpace();
    require(at == text.length(), "trailing text follows the document");
    return root;
  }

  private @Nullable Object value(int depth) {
    require(depth < MAX_DEPTH, "it is nested too deeply");
    if (take('{')) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      while (goesOn('}', members.isEmpty())) {
        require(take('"'), "a key is expected");
        String key = string();
        require(!members.containsKey(key), "the key '" + key + "' must be given once");
        require(take(':'), "a colon is expected");
        members.put(key, value(depth + 1));
      }
      return members;
    }
    if (take('[')) {
      List<@Nullable Object> elements = new ArrayList<>();
      while (goesOn(']', elements.isEmpty())) {
        elements.add(value(depth + 1));
      }
      return elements;
    }
    return take('"') ? string() : word();
  }

  private boolean goesOn(char close, boolean first) {
    boolean closed = take(close);
    require(closed || first || take(','), "a comma or a closing bracket is expected");
    return !closed;
  }

  private @Nullable Object word() {
    require(word.region(at, text.length()).lookingAt(), "a value is expected");
    at = word.end();
    String found = word.group();
    if (word.group(1) == null) {
      return found.equals("null") ? null : Boolean.valueOf(found);
    }
    try {
      return word.group(1).isEmpty() ? (Object) Long.valueOf(found) : Double.valueOf(found);
    } catch (NumberFormatException tooLong) {
      return Double.valueOf(found);
    }
  }

  /** From after the opening quote. */
  private String string() {
    StringBuilder string = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      require(c >= ' ', "a text holds a control character");
      string.append(c == '\\' ? escaped() : c);
    }
    return string.toString();
  }

  private char escaped() {
    int place = "\"\\/bfnrtu".indexOf(next());
    require(place >= 0, "an escape is unknown");
    if (place < 8) {
      return "\"\\/\b\f\n\r\t".charAt(place);
    }
    for (int k = 0; k < 4; k++) {
      require(HexFormat.isHexDigit(next()), "an escape needs four hexadecimal digits");
    }
    return (char) HexFormat.fromHexDigits(text, at - 4, at);
  }

  private char next() {
    require(at < text.length(), "a text is not closed");
    return text.charAt(at++);
  }

  private boolean take(char expected) {
    skipSpace();
    boolean found = at < text.length() && text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && " \n\r\t".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private void require(boolean holds, String problem) {
    if (!holds) {
      long line = 1 + text.substring(0, at).chars().filter(c -> c == '\n').count();
      throw new DocumentException(
          "It is not valid JSON at line "
              + line
              + (": " + (at == text.length() ? "it ends where " : "") + problem + "."));
    }
  }
}
