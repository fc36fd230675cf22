package org.onsager.app.sql;

import static org.onsager.app.sql.Query.number;
import static org.onsager.app.sql.Query.polynomial;

import java.util.List;
import org.onsager.scorer.expression.Expression;

/**
 * A loss's formulas. PostgreSQL fails a whole query where an exponential overflows or underflows,
 * so none may.
 */
final class Formulas {
  /**
   * Of Hart's rational approximation to the normal tail over exp(−x²/2), from the constant up. It
   * is off by 1e-15 at most.
   */
  private static final double[] ABOVE = {
    220.206867912376,
    221.213596169931,
    112.079291497871,
    33.912866078383,
    6.37396220353165,
    0.700383064443688,
    0.0352624965998911
  };

  private static final double[] BELOW = {
    440.413735824752,
    793.826512519948,
    637.333633378831,
    296.564248779674,
    86.7807322029461,
    16.064177579207,
    1.75566716318264,
    0.0883883476483184
  };

  private Formulas() {}

  /**
   * The expression at x, which is a name or stands in brackets. It is NULL where it has no finite
   * value.
   */
  static String of(Expression expression, String x) {
    List<String> parts = expression.arguments().stream().map(argument -> of(argument, x)).toList();
    String template =
        switch (expression.operator()) {
          case NUMBER -> number(expression.number());
          case X -> x;
          case PLUS -> "(@a + @b)";
          case MINUS -> "(@a - @b)";
          case TIMES -> "(@a * @b)";
          case OVER -> "(@a / NULLIF(@b, 0))";
          case NEGATE -> "(- @a)";
          case POW -> "POWER(@a, @b)";
          case MIN -> "CASE WHEN @a < @b THEN @a WHEN @a >= @b THEN @b END";
          case MAX -> "CASE WHEN @a > @b THEN @a WHEN @a <= @b THEN @b END";
          case ABS -> "ABS(@a)";
          case SQRT -> "CASE WHEN @a >= 0 THEN SQRT(@a) END";
          case EXP -> exp("@a");
          case EXPM1 ->
              "CASE WHEN ABS(@a) < 1e-6 THEN @a * (1 + @a / 2) ELSE " + exp("@a") + " - 1 END";
          case LOG -> log("@a");
          case LOG1P ->
              "CASE WHEN ABS(@a) < 1e-6 THEN @a * (1 - @a / 2) WHEN @a > -1 THEN LN(1 + @a) END";
          case LOGISTIC ->
              "CASE WHEN @a < -700 THEN 0.0 WHEN @a > 700 THEN 1.0 ELSE 1 / (1 + EXP(- @a)) END";
          case NORMAL ->
              "(CASE WHEN @a > 0 THEN 1.0 ELSE 0.0 END - SIGN(@a) * CASE WHEN ABS(@a) > 30 THEN 0.0"
                  + " ELSE EXP(- @a * @a / 2) * "
                  + polynomial(ABOVE, "ABS(@a)")
                  + " / "
                  + polynomial(BELOW, "ABS(@a)")
                  + " END + CASE WHEN @a = 0 THEN 0.5 ELSE 0.0 END)";
        };
    return parts.isEmpty()
        ? template
        : template.replace("@a", parts.get(0)).replace("@b", parts.get(parts.size() - 1));
  }

  static String log(String x) {
    return "CASE WHEN %1$s > 0 THEN LN(%1$s) END".formatted(x);
  }

  static String exp(String x) {
    return "CASE WHEN %1$s < -700 THEN 0.0 WHEN %1$s < 709 THEN EXP(%1$s) END".formatted(x);
  }
}
