package org.onsager.app.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.onsager.app.model.Feature;
import org.onsager.app.model.Layout;
import org.onsager.app.model.Terms;
import org.onsager.app.model.Variable;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;

/**
 * Encodes a row's terms, for fitting, testing, scoring and drawing alike. It holds one row at a
 * time, so it belongs to one thread.
 */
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

  /** One variable's entries in the current row. */
  private static final class Slot {
    final Variable variable;
    final int width;
    final SparseRow entries = new SparseRow();
    final Map<String, Integer> levels = new HashMap<>();

    /** The position of the feature that it comes from. */
    final int feature;

    /** Of a scalar variable. */
    double value;

    boolean missing;

    Slot(Variable variable, int feature) {
      this.variable = variable;
      this.width = variable.names().size();
      this.feature = feature;
      variable
          .category()
          .ifPresent(each -> each.levels().forEach(level -> levels.put(level, levels.size())));
    }

    void setLevel(double position) {
      entries.clear();
      if (Double.isNaN(position)) {
        List<Double> shares = variable.category().orElseThrow().shares();
        shares.forEach(share -> entries.add(entries.size(), share));
      } else {
        entries.add((int) position, 1);
      }
    }

    void setNumbers(double... numbers) {
      entries.clear();
      for (int k = 0; k < width; k++) {
        value = numbers[k];
        if (value != 0) {
          entries.add(k, value);
        }
      }
    }
  }

  /** A slot within a product, whose columns there start at {@code first}. */
  private record Factor(Slot slot, int first) {}

  private final Terms terms;
  private final List<Slot> slots = new ArrayList<>();
  private final List<List<Factor>> products;
  private final int[] starts;

  public TermEncoder(Layout.Named layout) {
    this.terms = layout.terms();
    for (Variable variable : terms.variables()) {
      slots.add(
          new Slot(
              variable,
              variable instanceof Variable.Derived derived
                  ? slot(derived.argument()).feature
                  : layout.features().indexOf(((Variable.Input) variable).feature())));
    }
    this.products =
        terms.products().stream()
            .map(
                product ->
                    product.factors().stream()
                        .map(
                            name ->
                                new Factor(slot(name), product.references().contains(name) ? 1 : 0))
                        .toList())
            .toList();
    this.starts = new int[products.size() + 1];
    starts[0] = layout.features().stream().mapToInt(feature -> feature.names().size()).sum();
    for (int k = 0; k < products.size(); k++) {
      starts[k + 1] = starts[k] + terms.names(k).size();
    }
  }

  private Slot slot(String name) {
    return slots.get(terms.position(name));
  }

  /**
   * Takes a row. A missing number is its training mean, in functions too, and a missing level is
   * the training shares.
   *
   * @param cells by a feature's position: a number, a level's position, or NaN if it is missing
   */
  public void read(IntToDoubleFunction cells, Faults faults) {
    for (Slot slot : slots) {
      if (slot.variable instanceof Variable.Derived derived) {
        derive(slot, derived, faults);
      } else if (slot.variable instanceof Variable.Input input) {
        double cell = cells.applyAsDouble(slot.feature);
        slot.missing = Double.isNaN(cell);
        if (input.feature() instanceof Feature.Numeric numeric) {
          slot.setNumbers(slot.missing ? numeric.mean() : cell);
        } else {
          slot.setLevel(cell);
        }
      }
    }
  }

  private void derive(Slot slot, Variable.Derived derived, Faults faults) {
    Slot argument = slot(derived.argument());
    slot.missing = argument.missing;
    if (!derived.expansion().domain().contains(argument.value)) {
      // A fault of the argument itself has been told.
      if (!Double.isNaN(argument.value)) {
        faults.outside(
            slot.feature,
            outside(derived.name(), derived.argument(), derived.expansion(), argument.value));
      }
      slot.entries.clear();
      slot.value = Double.NaN;
    } else if (derived.basis() instanceof Basis.Columns columns) {
      slot.setNumbers(columns.values().apply(argument.value));
    } else if (slot.missing) {
      slot.setLevel(Double.NaN);
    } else if (derived.basis() instanceof Basis.Category all) {
      String level = all.levels().get(all.position().applyAsInt(argument.value));
      Integer position = slot.levels.get(level);
      if (position == null) {
        faults.unseen(slot.feature, derived.category().orElseThrow(), level);
      }
      slot.setLevel(position == null ? Double.NaN : position);
    }
  }

  /** Puts a category of the current row at a level, or for NaN at the training shares. */
  public void setLevel(String variable, double position) {
    slot(variable).setLevel(position);
  }

  /** At least as many as the current row's entries, without making them. */
  double entries() {
    double sum = 0;
    for (List<Factor> factors : products) {
      double count = 1;
      for (Factor factor : factors) {
        count *= factor.slot().entries.size();
      }
      sum += count;
    }
    return sum;
  }

  /** The current row's entries that are not zero, at their columns in the whole layout. */
  void encode(Encoding.Sink sink) {
    for (int k = 0; k < products.size(); k++) {
      encode(k, sink);
    }
  }

  /** Those of the product at this place. */
  public void encode(int product, Encoding.Sink sink) {
    multiply(product, 0, 0, 1, sink);
  }

  private void multiply(int product, int depth, int column, double value, Encoding.Sink sink) {
    List<Factor> factors = products.get(product);
    if (depth == factors.size()) {
      sink.add(starts[product] + column, value);
      return;
    }
    Factor factor = factors.get(depth);
    SparseRow entries = factor.slot().entries;
    int offset = column * (factor.slot().width - factor.first()) - factor.first();
    for (int k = 0; k < entries.size(); k++) {
      if (entries.column(k) >= factor.first()) {
        multiply(product, depth + 1, offset + entries.column(k), value * entries.value(k), sink);
      }
    }
  }
}
