package org.onsager.app.read;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Context;

/** The terms that were asked for, before they meet any data. */
public record Formula(List<Formula.Term> terms) {
  public static final Formula NONE = new Formula(List.of());

  /**
   * A function, or a product.
   *
   * @param text as it was typed
   */
  public record Term(String text, List<Operand> factors) {
    /** A fault, with the term that has it. */
    InvalidInputException error(Message problem) {
      return error(text, problem);
    }

    static InvalidInputException error(String text, Message problem) {
      return new InvalidInputException(
          problem.within("In the term '", text, "' of ", Options.EXPAND, ": "));
    }
  }

  /** A column, and the functions that are applied to it, the innermost first. */
  public record Operand(String column, List<Call> calls) {}

  /**
   * A function with its parameters.
   *
   * @param settings as they were typed, each after a comma
   */
  public record Call(Expansion expansion, String function, String settings) {
    String name(String argument) {
      return function + "(" + argument + settings + ")";
    }
  }

  /** Reads lists of terms with commas between them, whose functions are in the catalogue. */
  public static Formula parse(List<String> texts, Context context) {
    return new Formula(
        texts.stream().flatMap(text -> new FormulaParser(text, context).terms().stream()).toList());
  }

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  /** The names of its columns, in order and each once. */
  List<String> columns() {
    return operands().map(Operand::column).distinct().toList();
  }

  /** Whether a function takes this column's dates apart. */
  boolean takesDates(String column) {
    return operands()
        .filter(operand -> operand.column().equals(column))
        .flatMap(operand -> operand.calls().stream())
        .anyMatch(call -> call.expansion().needsDates());
  }

  private Stream<Operand> operands() {
    return terms.stream().flatMap(term -> term.factors().stream());
  }

  /** The same with each column's name as the data spell it. The lookup throws if they lack it. */
  Formula resolved(UnaryOperator<String> lookup) {
    List<Term> resolved = new ArrayList<>();
    for (Term term : terms) {
      Stream<Operand> factors = term.factors().stream().map(each -> resolved(term, each, lookup));
      resolved.add(new Term(term.text(), factors.toList()));
    }
    return new Formula(List.copyOf(resolved));
  }

  private static Operand resolved(Term term, Operand factor, UnaryOperator<String> lookup) {
    try {
      return new Operand(lookup.apply(factor.column()), factor.calls());
    } catch (InvalidInputException e) {
      throw term.error(
          factor.column().matches(".*[:+^].*")
              ? e.message()
                  .mend("Write a*b for a product, poly(a,2) for powers, and commas between terms.")
              : e.message());
    }
  }
}
