package org.onsager.scorer.expression;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onsager.scorer.expression.Expression.Operator;

/** Reads the text of an {@link Expression} by recursive descent. */
final class ExpressionParser {
  /** It bounds the depth of every recursion over an expression. */
  private static final int MAX_TOKENS = 1000;

  private static final Pattern TOKEN =
      Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|\\w+|\\S");

  private final String text;
  private final Matcher tokens;
  private String token = "";
  private int count;

  ExpressionParser(String text) {
    this.text = text;
    this.tokens = TOKEN.matcher(text);
  }

  Expression whole() {
    try {
      take("");
      Expression whole = sum();
      expect("");
      return whole;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot read the expression '" + text + "': " + e.getMessage() + ".", e);
    }
  }

  private Expression sum() {
    Expression sum = product();
    for (boolean plus; (plus = take("+")) || take("-"); ) {
      sum = Expression.of(plus ? Operator.PLUS : Operator.MINUS, sum, product());
    }
    return sum;
  }

  private Expression product() {
    Expression product = factor();
    for (boolean times; (times = take("*")) || take("/"); ) {
      product = Expression.of(times ? Operator.TIMES : Operator.OVER, product, factor());
    }
    return product;
  }

  private Expression factor() {
    if (take("x")) {
      return Expression.of(Operator.X);
    }
    if (take("-")) {
      return Expression.of(Operator.NEGATE, factor());
    }
    if (take("(")) {
      Expression inner = sum();
      expect(")");
      return inner;
    }
    for (Operator function : EnumSet.range(Operator.POW, Operator.NORMAL)) {
      if (take(Expression.name(function))) {
        List<Expression> arguments = new ArrayList<>();
        expect("(");
        do {
          arguments.add(sum());
        } while (take(","));
        expect(")");
        return new Expression(function, 0, arguments);
      }
    }
    if (token.isEmpty() || tokens.group(1) == null) {
      throw unexpected();
    }
    double number = Double.parseDouble(token);
    take(token);
    return new Expression(Operator.NUMBER, number, List.of());
  }

  /** Moves on if this is the current token. The end is the empty one. */
  private boolean take(String expected) {
    if (!token.equals(expected)) {
      return false;
    }
    if (count++ > MAX_TOKENS) {
      throw new IllegalArgumentException("it has over " + MAX_TOKENS + " parts");
    }
    token = tokens.find() ? tokens.group() : "";
    return true;
  }

  private void expect(String expected) {
    if (!take(expected)) {
      throw unexpected();
    }
  }

  private IllegalArgumentException unexpected() {
    return new IllegalArgumentException(
        token.isEmpty() ? "it ends too soon" : "'" + token + "' is unknown or out of place");
  }
}
