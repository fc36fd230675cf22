package org.onsager.app.read;

import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.linear.Matrix;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Variable;

/** A table's inputs, followed by the columns of a formula. */
final class ExpandedInputs implements Inputs {
  /** The lengths of the calendar's cycles: weekdays, months, hours, days and weeks. */
  private static final Set<Integer> CYCLES = Set.of(7, 12, 24, 31, 52, 53);

  private final Table table;
  private final Map<String, Column> columns;
  private final Formula formula;
  private final Set<String> names;
  private final TermLayout terms;

  /**
   * Learns the terms.
   *
   * @param columns those that the formula names, as it spells them
   * @param names those of all inputs
   * @param ignored the inputs that were read for the formula alone
   */
  ExpandedInputs(
      Table table, Formula formula, List<Column> columns, List<String> names, Set<String> ignored) {
    this.table = table;
    this.columns = columns.stream().collect(Collectors.toMap(Column::name, column -> column));
    this.formula = formula;
    this.names = Set.copyOf(names);
    this.terms = new TermLayout(formula, cases(table.weights()), this.names, ignored);
  }

  /** The formula's columns in the rows of these weights. */
  private Map<String, Cases> cases(double[] weights) {
    boolean whole =
        IntStream.range(0, weights.length)
            .allMatch(i -> Cases.countsRows(table.weights()[i] / table.counts()[i]));
    double[] counts = whole ? table.weights() : table.counts();
    return Maps.transformValues(
        columns,
        column ->
            new Cases(
                column, weights, counts, Optional.of(table.target()::place), Optional.empty()));
  }

  /** The same for a table in memory, whose columns have these names. */
  static Table of(Table table, Formula formula, Matrix matrix, List<String> names) {
    Formula resolved = formula.resolved(name -> spelling(name, names));
    List<Column> columns =
        resolved.columns().stream()
            .map(name -> new Column(name, matrix.column(names.indexOf(name)), List.of()))
            .toList();
    return table.withInputs(new ExpandedInputs(table, resolved, columns, names, Set.of()));
  }

  private static String spelling(String name, List<String> names) {
    List<String> similar = names.stream().filter(name::equalsIgnoreCase).toList();
    if (!similar.contains(name) && similar.size() != 1) {
      throw new InvalidInputException(Names.unknown("column", name, names));
    }
    return similar.contains(name) ? name : similar.get(0);
  }

  /** Of a factor that is multiplied as one number, and looks like the hours or the months. */
  static Optional<Message> cycleNotice(Formula formula, Column column) {
    Formula.Operand bare = new Formula.Operand(column.name(), List.of());
    Optional<Formula.Term> term =
        formula.terms().stream().filter(each -> each.factors().contains(bare)).findFirst();
    if (term.isEmpty() || column.isText()) {
      return Optional.empty();
    }
    double[] values =
        Arrays.stream(column.values())
            .filter(value -> !Double.isNaN(value))
            .distinct()
            .limit(Collections.max(CYCLES) + 1)
            .sorted()
            .toArray();
    if (!CYCLES.contains(values.length)
        || (values[0] != 0 && values[0] != 1)
        || IntStream.range(0, values.length).anyMatch(k -> values[k] != values[0] + k)) {
      return Optional.empty();
    }
    return Optional.of(
        Message.format(
                "In '%s', '%s' is one number, so its effect is a straight line.",
                term.get().text(), column.name())
            .mend(
                "For an effect at each of its %s values, name it in %s.",
                values.length, Options.CATEGORICAL));
  }

  @Override
  public Encoded encode(Predicate<String> unpenalized, boolean intercept) {
    Encoded whole = encode(table.inputs(), terms.variables(), unpenalized, intercept);
    if (whole.encoder().isEmpty()
        && terms.variables().stream().noneMatch(ExpandedInputs::hasKnots)) {
      return whole;
    }
    Samples.Encoder afresh =
        part ->
            encode(table.inputs().learnedFrom(part), variables(part), unpenalized, intercept)
                .matrix();
    return new Encoded(whole.matrix(), whole.layout(), Optional.of(afresh));
  }

  /** Whether its columns rest on anything that it learned. */
  private static boolean hasKnots(Variable variable) {
    return variable instanceof Variable.Derived derived
        && variable.category().isEmpty()
        && !derived.learned().isEmpty();
  }

  /** With the knots of the rows of these weights, unless they are too few for the same columns. */
  private List<Variable> variables(double[] weights) {
    List<Variable> all = terms.variables();
    try {
      List<Variable> own = new TermLearner(formula, cases(weights), names).variables();
      return IntStream.range(0, all.size())
          .mapToObj(
              k ->
                  hasKnots(all.get(k)) && own.get(k).names().equals(all.get(k).names())
                      ? own.get(k)
                      : all.get(k))
          .toList();
    } catch (InvalidInputException e) {
      return all;
    }
  }

  /** Its encoder is that of the plain inputs. */
  private Encoded encode(
      Inputs source, List<Variable> learned, Predicate<String> unpenalized, boolean intercept) {
    Encoded plain = source.encode(terms.freeInputs(unpenalized), intercept);
    Layout.Named layout =
        terms.after((Layout.Named) plain.layout(), learned, unpenalized, intercept);
    Matrix matrix =
        new ExpandedMatrix(
                layout,
                plain.matrix(),
                feature -> Objects.requireNonNull(columns.get(feature.name())).values(),
                table.target()::place)
            .build(i -> table.weights()[i] > 0);
    return new Encoded(matrix, layout, plain.encoder());
  }

  @Override
  public Inputs coded() {
    return table.inputs().coded();
  }
}
