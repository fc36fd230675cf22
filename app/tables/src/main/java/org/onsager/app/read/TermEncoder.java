package org.onsager.app.read;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import org.onsager.app.schema.Feature;
import org.onsager.app.schema.Layout;
import org.onsager.app.schema.Product;
import org.onsager.app.schema.Terms;
import org.onsager.app.schema.Variable;
import org.onsager.app.score.TermRow;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;

/** A layout's {@link TermRow}, whose faults are told by name. It belongs to one thread. */
public final class TermEncoder {
  /** Hears of the values that a function has no columns for, and may throw. */
  public interface Faults {
    /** A value outside the domain, which came from the feature at that position. */
    void outside(int feature, Message problem);

    /** A level that training did not have. The shares of the others stand in for it. */
    default void unseen(int feature, Feature.Category category, String level) {
      outside(feature, TermEncoder.unseen(category, level));
    }
  }

  static Message outside(String name, String argument, Expansion expansion, double value) {
    return Message.of(
        "'",
        name,
        "' needs values ",
        expansion.domain(),
        ", and '",
        argument,
        "' is ",
        Numbers.exact(value),
        ".");
  }

  static Message unseen(Feature.Category category, String level) {
    return Message.of(
        "'",
        category.name(),
        "' is ",
        level,
        ", and the training data had only ",
        Names.list(category.levels()),
        ".");
  }

  private final Layout.Named layout;
  private final Terms terms;
  private final TermRow row;

  public TermEncoder(Layout.Named layout) {
    this.layout = layout;
    this.terms = layout.terms();
    this.row =
        new TermRow(
            terms.variables().stream().map(this::source).toList(),
            terms.products().stream().map(this::factors).toList(),
            layout.features().stream().mapToInt(feature -> feature.names().size()).sum());
  }

  private List<TermRow.Factor> factors(Product product) {
    return product.factors().stream()
        .map(
            name ->
                new TermRow.Factor(
                    terms.position(name), product.references().contains(name) ? 1 : 0))
        .toList();
  }

  private TermRow.Source source(Variable variable) {
    double[] shares =
        Doubles.toArray(variable.category().map(Feature.Category::shares).orElse(List.of()));
    if (!(variable instanceof Variable.Derived derived)) {
      return ((Variable.Input) variable).feature() instanceof Feature.Numeric numeric
          ? new TermRow.NumberInput(feature(variable), numeric.mean())
          : new TermRow.CategoryInput(feature(variable), shares);
    }
    int argument = terms.position(derived.argument());
    DoublePredicate domain = derived.expansion().domain()::contains;
    if (derived.basis() instanceof Basis.Columns columns) {
      return new TermRow.NumberFunction(argument, domain, columns.width(), columns.values());
    }
    Basis.Category all = (Basis.Category) derived.basis();
    int[] known =
        all.levels().stream()
            .mapToInt(derived.category().orElseThrow().levels()::indexOf)
            .toArray();
    return new TermRow.CategoryFunction(argument, domain, all.position(), known, shares);
  }

  /** The position of the feature that it comes from. */
  private int feature(Variable variable) {
    return variable instanceof Variable.Derived derived
        ? feature(terms.variable(derived.argument()))
        : layout.features().indexOf(((Variable.Input) variable).feature());
  }

  /** See {@link TermRow#read}. */
  public void read(IntToDoubleFunction cells, Faults faults) {
    row.read(
        cells,
        new TermRow.Faults() {
          @Override
          public void outside(int variable, double argument) {
            Variable.Derived derived = (Variable.Derived) terms.variables().get(variable);
            faults.outside(
                feature(derived),
                TermEncoder.outside(
                    derived.name(), derived.argument(), derived.expansion(), argument));
          }

          @Override
          public void unseen(int variable, int position) {
            Variable.Derived derived = (Variable.Derived) terms.variables().get(variable);
            faults.unseen(
                feature(derived),
                derived.category().orElseThrow(),
                ((Basis.Category) derived.basis()).levels().get(position));
          }
        });
  }

  /** The row that was read last. */
  public TermRow row() {
    return row;
  }
}
