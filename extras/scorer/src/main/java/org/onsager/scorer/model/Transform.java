package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.row.CalendarField;
import org.onsager.scorer.row.Recurrence;
import org.onsager.scorer.row.SplineBumps;

/**
 * What a learned expansion makes of one number.
 *
 * @param range says the domain in words
 * @param extendsInput whether the input itself completes its columns to a basis
 * @param levels all that can occur, if it makes a category; its one value is then a position here
 * @param values makes the function for one thread, which may give the same array each time
 */
public record Transform(
    DoublePredicate domain,
    String range,
    int width,
    boolean extendsInput,
    List<String> levels,
    Supplier<DoubleFunction<double[]>> values) {

  /** One of the expansions that the format defines, which allocates nothing for a row. */
  public static Optional<Transform> builtIn(Part expansion, JsonValue learned) {
    switch (expansion.signature()) {
      case "log shift" -> {
        double shift = expansion.number("shift");
        return Optional.of(scalar(x -> x > -shift, List.of(), x -> StrictMath.log(x + shift)));
      }
      case "poly degree" -> {
        int degree = (int) expansion.number("degree");
        expansion.spec().require(degree >= 1, "of degree 1 or more");
        Recurrence recurrence =
            new Recurrence(
                learned.get("centers").numbers(degree), learned.get("scales").positive(degree));
        return Optional.of(basis(degree - 1, into -> x -> recurrence.at(x, into)));
      }
      case "spline df" -> {
        double[] knots = learned.get("knots").ascending();
        expansion
            .spec()
            .require(
                knots.length > 1 && expansion.number("df") == knots.length - 1,
                "that of its knots");
        SplineBumps bumps = new SplineBumps(knots);
        return Optional.of(
            basis(
                knots.length - 2,
                into -> {
                  double[] scratch = new double[SplineBumps.SCRATCH];
                  return x -> bumps.at(x, scratch, into);
                }));
      }
      default -> {
        return CalendarField.named(expansion.signature())
            .map(
                field ->
                    scalar(x -> Math.abs(x) <= CalendarField.MAX_DAYS, field.levels(), field::of));
      }
    }
  }

  private static Transform scalar(
      DoublePredicate domain, List<String> levels, DoubleUnaryOperator function) {
    Supplier<DoubleFunction<double[]>> values =
        () -> {
          double[] one = new double[1];
          return x -> {
            one[0] = function.applyAsDouble(x);
            return one;
          };
        };
    return new Transform(domain, "in its domain", 1, false, levels, values);
  }

  private static Transform basis(int width, Function<double[], DoubleFunction<double[]>> filling) {
    return new Transform(
        Double::isFinite, "finite", width, true, List.of(), () -> filling.apply(new double[width]));
  }
}
