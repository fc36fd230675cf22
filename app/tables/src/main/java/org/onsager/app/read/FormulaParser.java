package org.onsager.app.read;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.model.Product;

/**
 * Reads terms by recursive descent.
 *
 * <pre>
 * terms   = term {"," term}
 * term    = operand {"*" operand}
 * operand = column | function "(" operand {"," [key "="] value} ")"
 * </pre>
 *
 * A column's name is in backticks or double quotes if it has any of {@code *,()}, and a quote
 * within quotes is doubled.
 */
final class FormulaParser {
  private static final String PUNCTUATION = "*,()";
  private static final String QUOTES = "`\"";
  private static final int MAX_DEPTH = 8;

  private final String text;
  private final Context context;
  private int at;
  private int termStart;

  FormulaParser(String text, Context context) {
    this.text = text;
    this.context = context;
  }

  /** A column's name as a term must have it. */
  static String quoted(String column) {
    return column.chars().anyMatch(c -> (PUNCTUATION + QUOTES).indexOf(c) >= 0)
        ? "`" + column.replace("`", "``") + "`"
        : column;
  }

  List<Formula.Term> terms() {
    List<Formula.Term> terms = new ArrayList<>();
    do {
      terms.add(term());
    } while (take(','));
    if (at < text.length()) {
      throw expected("'*' or ','");
    }
    return terms;
  }

  private Formula.Term term() {
    skipSpaces();
    termStart = at;
    List<Formula.Operand> factors = new ArrayList<>();
    do {
      factors.add(operand(0));
    } while (take('*'));
    if (factors.size() > Product.MAX_FACTORS) {
      throw error(Message.format("A product has at most %s factors.", Product.MAX_FACTORS));
    }
    return new Formula.Term(text.substring(termStart, at).strip(), factors);
  }

  private Formula.Operand operand(int depth) {
    skipSpaces();
    if (at < text.length() && QUOTES.indexOf(text.charAt(at)) >= 0) {
      return new Formula.Operand(quotedName(), List.of());
    }
    String name = word("a column or a function");
    if (!take('(')) {
      return new Formula.Operand(name, List.of());
    }
    if (depth == MAX_DEPTH) {
      throw error(Message.format("Functions are nested at most %s deep.", MAX_DEPTH));
    }
    Formula.Operand argument = operand(depth + 1);
    if (take('*')) {
      throw error(
          Message.of("A function takes one column, and no product.")
              .mend("Multiply outside it, as in log(a)*b."));
    }
    List<String> settings = new ArrayList<>();
    while (take(',')) {
      settings.add(word("a parameter's value").replaceAll("\\s*=\\s*", "="));
    }
    if (!take(')')) {
      throw expected("')'");
    }
    Formula.Call call = call(name.toLowerCase(Locale.ROOT), settings);
    return new Formula.Operand(
        argument.column(), Stream.concat(argument.calls().stream(), Stream.of(call)).toList());
  }

  private Formula.Call call(String function, List<String> settings) {
    List<String> keys;
    try {
      keys =
          context.catalogue().provider(Expansion.KIND, function).parameters().stream()
              .map(Parameter::name)
              .toList();
    } catch (InvalidInputException e) {
      throw error(
          e.message().mendFurther("Put a column's name in backticks if it has parentheses."));
    }
    if (settings.size() > keys.size()) {
      throw error(
          Message.format(
              "'%s' takes one column%s.",
              function,
              keys.isEmpty() ? " and nothing else" : ", and then only: " + Names.list(keys)));
    }
    Map<String, String> arguments = new LinkedHashMap<>();
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      String key = equals < 0 ? keys.get(arguments.size()) : setting.substring(0, equals);
      if (arguments.put(key, setting.substring(equals + 1)) != null) {
        throw error(Message.format("It gives '%s' twice.", key));
      }
    }
    try {
      return new Formula.Call(
          context.create(Expansion.KIND, new Spec(function, arguments)),
          function,
          settings.stream().map(setting -> "," + setting).collect(Collectors.joining()));
    } catch (InvalidInputException e) {
      throw error(e.message());
    }
  }

  private String quotedName() {
    char quote = text.charAt(at++);
    StringBuilder name = new StringBuilder();
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == quote) {
        if (at == text.length() || text.charAt(at) != quote) {
          return name.toString();
        }
        at++;
      }
      name.append(next);
    }
    throw expected("a closing " + quote);
  }

  private String word(String what) {
    skipSpaces();
    int start = at;
    while (at < text.length() && PUNCTUATION.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    if (at == start) {
      throw expected(what);
    }
    return text.substring(start, at).strip();
  }

  private boolean take(char mark) {
    skipSpaces();
    boolean found = at < text.length() && text.charAt(at) == mark;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  /** Names the current term, which ends at the next comma outside parentheses. */
  private InvalidInputException error(Message problem) {
    int end = termStart;
    for (int depth = 0; end < text.length(); end++) {
      char next = text.charAt(end);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (end >= at && next == ',' && depth <= 0) {
        break;
      }
    }
    return Formula.Term.error(text.substring(termStart, end).strip(), problem);
  }

  private InvalidInputException expected(String what) {
    String before = text.substring(0, at).strip();
    return new InvalidInputException(
        Message.format(
                "In %s, at character %s: expected %s%s%s",
                Options.EXPAND,
                at + 1,
                what,
                before.isEmpty() ? "" : " after '" + before + "'",
                at < text.length()
                    ? ", and found '" + text.charAt(at) + "'."
                    : ", and found the end.")
            .mend(
                "Write terms as in 'a*b, spline(c,4)', with a column's name in backticks if it has"
                    + " a star, a comma or parentheses."));
  }
}
