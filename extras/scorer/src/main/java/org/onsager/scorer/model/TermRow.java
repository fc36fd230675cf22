package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.SparseRow;

/**
 * The entries of one row's terms: its variables, and then their products. It holds one row at a
 * time, so it belongs to one thread. It allocates nothing once its arrays have grown.
 */
public final class TermRow {
  /** Hears of the values that a function has no columns for, and may throw. */
  public interface Faults {
    /** An argument outside the domain, which came from the feature at that position. */
    void outside(int feature, Variable.Derived function, double argument);

    /** A level that training did not have. The shares of the others stand in for it. */
    void unseen(int feature, Feature.Category category, String level);
  }

  /** One variable, and its entries in the current row. */
  private final class Slot {
    final Variable variable;
    final int width;
    final double[] shares;
    final SparseRow entries = new SparseRow();

    /** The position of the feature that it comes from. */
    final int feature;

    /** Of a function: its argument's place, its values, and each level's place among the known. */
    final int argument;

    final DoubleFunction<double[]> values;
    final int[] known;

    /** Of a variable that is one number. */
    double value;

    boolean missing;

    Slot(Variable variable, Layout.Named layout) {
      Optional<Feature.Category> category = variable.category();
      this.variable = variable;
      this.width = variable.names().size();
      this.shares = category.map(each -> each.encoding(0).shares()).orElse(new double[0]);
      if (variable instanceof Variable.Derived function) {
        List<String> levels = category.map(Feature.Category::levels).orElse(List.of());
        this.argument = layout.terms().position(function.argument());
        this.feature = slots[argument].feature;
        this.values = function.transform().values().get();
        this.known = function.transform().levels().stream().mapToInt(levels::indexOf).toArray();
      } else {
        this.argument = -1;
        this.feature = layout.features().indexOf(((Variable.Input) variable).feature());
        this.values = x -> shares;
        this.known = new int[0];
      }
    }

    void take(Feature input, double cell) {
      missing = Double.isNaN(cell);
      if (input instanceof Feature.Numeric number) {
        put(0, missing ? number.mean() : cell);
      } else {
        setLevel(cell);
      }
    }

    void apply(Variable.Derived function, Faults faults) {
      double x = slots[argument].value;
      missing = slots[argument].missing;
      if (!function.transform().domain().test(x)) {
        // A fault of the argument itself has been told.
        if (!Double.isNaN(x)) {
          faults.outside(feature, function, x);
        }
        value = Double.NaN;
      } else if (known.length == 0) {
        double[] columns = values.apply(x);
        for (int k = 0; k < width; k++) {
          put(k, columns[k]);
        }
      } else {
        setLevel(missing ? Double.NaN : level(function, (int) values.apply(x)[0], faults));
      }
    }

    private double level(Variable.Derived function, int position, Faults faults) {
      if (known[position] >= 0) {
        return known[position];
      }
      faults.unseen(
          feature, function.category().orElseThrow(), function.transform().levels().get(position));
      return Double.NaN;
    }

    void setLevel(double position) {
      entries.clear();
      if (Double.isNaN(position)) {
        for (int k = 0; k < width; k++) {
          entries.add(k, shares[k]);
        }
      } else {
        entries.add((int) position, 1);
      }
    }

    private void put(int column, double number) {
      value = number;
      if (number != 0) {
        entries.add(column, number);
      }
    }
  }

  /** A variable within a product, whose columns there start at {@code first}. */
  private record Factor(Slot slot, int first) {}

  private final Slot[] slots;
  private final Factor[][] products;
  private final int[] starts;

  /** For the terms of this layout, whose columns follow those of its features. */
  public TermRow(Layout.Named layout) {
    Terms terms = layout.terms();
    this.slots = new Slot[terms.variables().size()];
    Arrays.setAll(slots, v -> new Slot(terms.variables().get(v), layout));
    this.products = new Factor[terms.products().size()][];
    this.starts = new int[products.length + 1];
    starts[0] = layout.features().stream().mapToInt(feature -> feature.names().size()).sum();
    for (int k = 0; k < products.length; k++) {
      List<String> references = terms.products().get(k).references();
      products[k] =
          terms.products().get(k).factors().stream()
              .map(
                  name ->
                      new Factor(slots[terms.position(name)], references.contains(name) ? 1 : 0))
              .toArray(Factor[]::new);
      starts[k + 1] = starts[k] + terms.names(k).size();
    }
  }

  /**
   * Takes a row. A missing number is its training mean, in functions too, and a missing level is
   * the training shares.
   *
   * @param cells by a feature's position: a number, a level's position, or NaN if it is missing
   */
  public void read(IntToDoubleFunction cells, Faults faults) {
    for (Slot slot : slots) {
      slot.entries.clear();
      if (slot.variable instanceof Variable.Input input) {
        slot.take(input.feature(), cells.applyAsDouble(slot.feature));
      } else {
        slot.apply((Variable.Derived) slot.variable, faults);
      }
    }
  }

  /** Puts a category of the current row at a level, or for NaN at the training shares. */
  public void setLevel(int variable, double position) {
    slots[variable].setLevel(position);
  }

  /** At least as many as the current row's entries, without making them. */
  public double entries() {
    double sum = 0;
    for (Factor[] factors : products) {
      double count = 1;
      for (Factor factor : factors) {
        count *= factor.slot().entries.size();
      }
      sum += count;
    }
    return sum;
  }

  /** The current row's entries that are not zero, at their columns in the whole layout. */
  public void encode(Encoding.Sink sink) {
    for (int k = 0; k < products.length; k++) {
      encode(k, sink);
    }
  }

  /** Those of the product at this place. */
  public void encode(int product, Encoding.Sink sink) {
    multiply(product, 0, 0, 1, sink);
  }

  private void multiply(int product, int depth, int column, double value, Encoding.Sink sink) {
    Factor[] factors = products[product];
    if (depth == factors.length) {
      sink.add(starts[product] + column, value);
      return;
    }
    Factor factor = factors[depth];
    SparseRow entries = factor.slot().entries;
    int offset = column * (factor.slot().width - factor.first()) - factor.first();
    for (int k = 0; k < entries.size(); k++) {
      if (entries.column(k) >= factor.first()) {
        multiply(product, depth + 1, offset + entries.column(k), value * entries.value(k), sink);
      }
    }
  }
}
