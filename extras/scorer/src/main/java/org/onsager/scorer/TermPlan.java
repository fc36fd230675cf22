package org.onsager.scorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.formula.CalendarField;
import org.onsager.algorithms.formula.Recurrence;
import org.onsager.algorithms.formula.SplineBumps;
import org.onsager.app.score.Encoding;
import org.onsager.app.score.TermRow;

/** The "terms" of a model file, from which each thread makes a {@link TermRow}. */
final class TermPlan {
  /**
   * An input or a function.
   *
   * @param columns its names in a product
   * @param levels for a function that makes a category, all that can occur
   */
  private record Variable(
      String name, List<String> columns, List<String> levels, Supplier<TermRow.Source> source) {}

  final List<String> columns = new ArrayList<>();
  private final List<Variable> variables = new ArrayList<>();
  private final List<List<TermRow.Factor>> products = new ArrayList<>();
  private final int start;

  TermPlan(
      Optional<Member> json, List<Field> fields, List<Encoding> encodings, int start, int most) {
    this.start = start;
    if (json.isEmpty()) {
      return;
    }
    List<String> inputs = fields.stream().map(field -> field.name).toList();
    for (Member input : json.get().withKeys("inputs functions products").get("inputs").list()) {
      int j = inputs.indexOf(input.get("name").text());
      input.get("name").require(j >= 0, "that of a column");
      input.withKeys(fields.get(j).levels.isEmpty() ? "name quantiles" : "name");
      variables.add(input(j, fields.get(j), encodings.get(j)));
    }
    json.get().get("functions").list().forEach(each -> variables.add(function(each)));
    json.get().get("products").list().forEach(each -> addProduct(each, most));
  }

  TermRow newRow() {
    return new TermRow(
        variables.stream().map(variable -> variable.source().get()).toList(), products, start);
  }

  String name(int variable) {
    return variables.get(variable).name();
  }

  String level(int variable, int position) {
    return variables.get(variable).levels().get(position);
  }

  private int position(Member name) {
    int position = variables.stream().map(Variable::name).toList().indexOf(name.text());
    name.require(position >= 0, "an input or an earlier function");
    return position;
  }

  private static List<String> indicators(String name, List<String> levels) {
    return levels.stream().map(level -> Encoding.indicator(name, level)).toList();
  }

  private static Variable input(int j, Field field, Encoding encoding) {
    return field.levels.isEmpty()
        ? new Variable(
            field.name,
            List.of(field.name),
            List.of(),
            () -> new TermRow.NumberInput(j, encoding.mean()))
        : new Variable(
            field.name,
            indicators(field.name, field.levels),
            List.of(),
            () -> new TermRow.CategoryInput(j, encoding.shares()));
  }

  private Variable function(Member json) {
    String name = json.get("name").text();
    int argument = position(json.get("argument"));
    Member spec = json.get("expansion");
    Member learned =
        json.withKeys("name argument expansion learned levels? shares?").get("learned");
    return switch (spec.name()) {
      case "log" -> {
        double shift = spec.withParameters("expansion", "shift").parameter("shift");
        yield number(name, argument, x -> x > -shift, x -> StrictMath.log(x + shift));
      }
      case "poly" -> {
        int degree = (int) spec.withParameters("expansion", "degree").parameter("degree");
        spec.require(degree >= 1, "of degree 1 or more");
        Recurrence recurrence =
            new Recurrence(
                learned.get("centers").numbers(degree), learned.get("scales").positive(degree));
        yield basis(name, argument, degree - 1, into -> x -> recurrence.at(x, into));
      }
      case "spline" -> {
        spec.withParameters("expansion", "df");
        double[] knots = learned.get("knots").ascending();
        spec.require(
            knots.length > 1 && spec.parameter("df") == knots.length - 1, "that of its knots");
        SplineBumps bumps = new SplineBumps(knots);
        yield basis(
            name,
            argument,
            knots.length - 2,
            into -> {
              double[] scratch = new double[SplineBumps.SCRATCH];
              return x -> bumps.at(x, scratch, into);
            });
      }
      default -> datePart(json, argument);
    };
  }

  private static Variable number(
      String name, int argument, DoublePredicate domain, DoubleUnaryOperator function) {
    return new Variable(
        name,
        List.of(name),
        List.of(),
        () -> {
          double[] one = new double[1];
          return new TermRow.NumberFunction(
              argument,
              domain,
              1,
              x -> {
                one[0] = function.applyAsDouble(x);
                return one;
              });
        });
  }

  /** Its columns are numbered from 2, since the argument itself is the first. */
  private static Variable basis(
      String name, int argument, int width, Function<double[], DoubleFunction<double[]>> filling) {
    return new Variable(
        name,
        IntStream.range(2, 2 + width).mapToObj(k -> name + "[" + k + "]").toList(),
        List.of(),
        () ->
            new TermRow.NumberFunction(
                argument, Double::isFinite, width, filling.apply(new double[width])));
  }

  private static Variable datePart(Member json, int argument) {
    String name = json.get("name").text();
    Member spec = json.get("expansion").withParameters("expansion");
    CalendarField field =
        Stream.of(CalendarField.values())
            .filter(each -> each.name().toLowerCase(Locale.ROOT).equals(spec.name()))
            .findFirst()
            .orElseThrow(() -> spec.notBuiltIn("expansion"));
    DoublePredicate domain = days -> Math.abs(days) <= CalendarField.MAX_DAYS;
    List<String> all = field.levels();
    if (all.isEmpty()) {
      return number(name, argument, domain, field::of);
    }
    List<String> levels = json.get("levels").texts();
    json.get("levels").require(!levels.isEmpty() && all.containsAll(levels), "among " + all);
    int[] known = all.stream().mapToInt(levels::indexOf).toArray();
    double[] shares = json.get("shares").numbers(levels.size());
    return new Variable(
        name,
        indicators(name, levels),
        all,
        () -> new TermRow.CategoryFunction(argument, domain, field::of, known, shares));
  }

  private void addProduct(Member json, int most) {
    List<String> references = json.withKeys("term factors references").get("references").texts();
    List<TermRow.Factor> factors = new ArrayList<>();
    List<String> names = List.of("");
    for (Member name : json.get("factors").list()) {
      String mark = factors.isEmpty() ? "" : "*";
      TermRow.Factor factor =
          new TermRow.Factor(position(name), references.contains(name.text()) ? 1 : 0);
      factors.add(factor);
      List<String> next = variables.get(factor.variable()).columns();
      json.require(
          columns.size() + (double) names.size() * next.size() <= Math.max(most, 1 << 22),
          "no wider than the predictor");
      names =
          names.stream()
              .flatMap(left -> next.stream().skip(factor.first()).map(right -> left + mark + right))
              .toList();
    }
    products.add(factors);
    columns.addAll(names);
  }
}
