package org.onsager.scorer.expression;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A function of one number x, as data. A model file stores it, so the scorer and ONNX evaluate it
 * without the plugin that declared it. Evaluating allocates nothing.
 *
 * <pre>{@code
 * Expression probability = Expression.parse("-expm1(-exp(x))");
 * }</pre>
 *
 * @param number the value of a {@link Operator#NUMBER}, which is finite and not negative; else 0
 */
public record Expression(Operator operator, double number, List<Expression> arguments)
    implements DoubleUnaryOperator {
  /** The identity. */
  public static final Expression X = of(Operator.X);

  /** The inverse of the log link. */
  public static final Expression EXP = of(Operator.EXP, X);

  /** The inverse of the logit link. */
  public static final Expression LOGISTIC = of(Operator.LOGISTIC, X);

  /** The variance of a label that is 0 or 1. */
  public static final Expression BERNOULLI = parse("x * (1 - x)");

  /** What a node computes. From {@link #POW} on, its name in lower case is how it is called. */
  public enum Operator {
    /** A constant. */
    NUMBER(0),
    /** The variable. */
    X(0),
    /** a + b. */
    PLUS(2),
    /** a − b. */
    MINUS(2),
    /** a * b. */
    TIMES(2),
    /** a / b. */
    OVER(2),
    /** −a. */
    NEGATE(1),
    /** a to the power b. */
    POW(2),
    /** The lesser of a and b. */
    MIN(2),
    /** The greater of a and b. */
    MAX(2),
    /** |a|. */
    ABS(1),
    /** √a. */
    SQRT(1),
    /** eᵃ. */
    EXP(1),
    /** eᵃ − 1, with all its digits near 0. */
    EXPM1(1),
    /** ln a. */
    LOG(1),
    /** ln(1 + a), with all its digits near 0. */
    LOG1P(1),
    /** 1/(1 + e⁻ᵃ), which never overflows. */
    LOGISTIC(1),
    /** The standard normal distribution function Φ(a), with its digits far down the left tail. */
    NORMAL(1);

    private final int arity;

    Operator(int arity) {
      this.arity = arity;
    }
  }

  /** Refuses the wrong number of arguments, and a number that the text could not hold. */
  public Expression {
    arguments = List.copyOf(arguments);
    number += 0.0;
    if (arguments.size() != operator.arity) {
      throw new IllegalArgumentException(
          "'" + name(operator) + "' takes " + operator.arity + " in its brackets");
    }
    if (!(number >= 0 && Double.isFinite(number))) {
      throw new IllegalArgumentException("a number must be finite");
    }
  }

  /**
   * Reads x, numbers, + − * / and brackets, and calls such as {@code pow(x, 1.5)}.
   *
   * @throws IllegalArgumentException naming what cannot be read
   */
  public static Expression parse(String text) {
    return new ExpressionParser(text).whole();
  }

  static Expression of(Operator operator, Expression... arguments) {
    return new Expression(operator, 0, List.of(arguments));
  }

  /** This function of another, which takes the place of x. */
  public Expression after(Expression inner) {
    return operator == Operator.X
        ? inner
        : new Expression(operator, number, arguments.stream().map(a -> a.after(inner)).toList());
  }

  @Override
  public double applyAsDouble(double x) {
    double a = operator.arity > 0 ? arguments.get(0).applyAsDouble(x) : 0;
    double b = operator.arity > 1 ? arguments.get(1).applyAsDouble(x) : 0;
    return apply(x, a, b);
  }

  /**
   * The same function of so many values at once, for one thread. A part that occurs several times
   * is computed once, and the answer is valid until the next call.
   */
  public UnaryOperator<double[]> compiled(int size) {
    List<Expression> parts = new ArrayList<>(List.of(X));
    collect(parts);
    double[][] values = new double[parts.size()][size];
    List<Runnable> steps = new ArrayList<>();
    for (Expression part : parts) {
      double[] results = values[parts.indexOf(part)];
      Arrays.fill(results, part.number);
      if (part.operator.arity > 0) {
        double[] first = values[parts.indexOf(part.arguments.get(0))];
        double[] last = values[parts.indexOf(part.arguments.get(part.operator.arity - 1))];
        steps.add(() -> part.apply(first, last, results));
      }
    }
    double[] whole = values[parts.indexOf(this)];
    return x -> {
      System.arraycopy(x, 0, values[0], 0, size);
      steps.forEach(Runnable::run);
      return whole;
    };
  }

  private void apply(double[] a, double[] b, double[] results) {
    for (int i = 0; i < results.length; i++) {
      results[i] = apply(0, a[i], b[i]);
    }
  }

  private void collect(List<Expression> parts) {
    if (!parts.contains(this)) {
      arguments.forEach(argument -> argument.collect(parts));
      parts.add(this);
    }
  }

  private double apply(double x, double a, double b) {
    return switch (operator) {
      case NUMBER -> number;
      case X -> x;
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case OVER -> a / b;
      case NEGATE -> -a;
      case POW -> Math.pow(a, b);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case ABS -> Math.abs(a);
      case SQRT -> Math.sqrt(a);
      case EXP -> Math.exp(a);
      case EXPM1 -> Math.expm1(a);
      case LOG -> Math.log(a);
      case LOG1P -> Math.log1p(a);
      case LOGISTIC -> {
        double tail = Math.exp(-Math.abs(a));
        yield (a >= 0 ? 1 : tail) / (1 + tail);
      }
      case NORMAL -> Normal.cumulative(a);
    };
  }

  /** The text that {@link #parse} reads back as an equal expression. */
  @Override
  public String toString() {
    return switch (operator) {
      case NUMBER -> {
        BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
        yield number < 1e15 && digits.scale() < 0 ? digits.toPlainString() : digits.toString();
      }
      case X -> "x";
      case PLUS -> infix(" + ");
      case MINUS -> infix(" - ");
      case TIMES -> infix(" * ");
      case OVER -> infix(" / ");
      case NEGATE -> "-" + operand(0, precedence());
      default ->
          arguments.stream()
              .map(Expression::toString)
              .collect(Collectors.joining(", ", name(operator) + "(", ")"));
    };
  }

  static String name(Operator operator) {
    return operator.name().toLowerCase(Locale.ROOT);
  }

  private String infix(String sign) {
    return operand(0, precedence()) + sign + operand(1, precedence() + 1);
  }

  private String operand(int place, int least) {
    Expression operand = arguments.get(place);
    return operand.precedence() < least ? "(" + operand + ")" : operand.toString();
  }

  private int precedence() {
    return switch (operator) {
      case PLUS, MINUS -> 0;
      case TIMES, OVER -> 1;
      default -> 2;
    };
  }
}
