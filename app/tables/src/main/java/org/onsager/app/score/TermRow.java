package org.onsager.app.score;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * The entries of one row's terms: its variables, and then their products. It holds one row at a
 * time, so it belongs to one thread. It allocates nothing once its arrays have grown.
 */
public final class TermRow {
  /** Where a variable gets its entries. An argument is the place of an earlier variable. */
  public sealed interface Source {}

  /** The input at a position, as a number. */
  public record NumberInput(int input, double mean) implements Source {}

  /** The input at a position, as a category with these shares of its levels. */
  public record CategoryInput(int input, double[] shares) implements Source {}

  /** A function that gives numbers, perhaps always in the same array. */
  public record NumberFunction(
      int argument, DoublePredicate domain, int width, DoubleFunction<double[]> values)
      implements Source {}

  /**
   * A function that gives a position among all levels.
   *
   * @param known for each of those, its position among the training rows' levels, or −1
   */
  public record CategoryFunction(
      int argument,
      DoublePredicate domain,
      DoubleToIntFunction position,
      int[] known,
      double[] shares)
      implements Source {}

  /** A variable within a product, whose columns there start at {@code first}. */
  public record Factor(int variable, int first) {}

  /** Hears of the values that a function has no columns for, and may throw. */
  public interface Faults {
    void outside(int variable, double argument);

    /** A position among all levels, which training did not have. The shares stand in for it. */
    void unseen(int variable, int position);
  }

  /** One variable's entries in the current row. */
  private static final class Slot {
    final Source source;
    final int width;
    final double[] shares;
    final SparseRow entries = new SparseRow();

    /** Of a variable that is one number. */
    double value;

    boolean missing;

    Slot(Source source) {
      this.source = source;
      this.shares =
          source instanceof CategoryInput input
              ? input.shares()
              : source instanceof CategoryFunction function ? function.shares() : new double[0];
      this.width =
          source instanceof NumberFunction function ? function.width() : Math.max(1, shares.length);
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

    void put(int column, double number) {
      value = number;
      if (number != 0) {
        entries.add(column, number);
      }
    }
  }

  private final Slot[] slots;
  private final Factor[][] products;
  private final int[] starts;

  /** The products' columns follow each other from {@code start}. */
  public TermRow(List<Source> variables, List<List<Factor>> products, int start) {
    this.slots = variables.stream().map(Slot::new).toArray(Slot[]::new);
    this.products =
        products.stream().map(factors -> factors.toArray(Factor[]::new)).toArray(Factor[][]::new);
    this.starts = new int[products.size() + 1];
    starts[0] = start;
    for (int k = 0; k < products.size(); k++) {
      int width = 1;
      for (Factor factor : products.get(k)) {
        width *= slots[factor.variable()].width - factor.first();
      }
      starts[k + 1] = starts[k] + width;
    }
  }

  /**
   * Takes a row. A missing number is its training mean, in functions too, and a missing level is
   * the training shares.
   *
   * @param cells by an input's position: a number, a level's position, or NaN if it is missing
   */
  public void read(IntToDoubleFunction cells, Faults faults) {
    for (int v = 0; v < slots.length; v++) {
      Slot slot = slots[v];
      slot.entries.clear();
      if (slot.source instanceof NumberInput input) {
        double cell = cells.applyAsDouble(input.input());
        slot.missing = Double.isNaN(cell);
        slot.put(0, slot.missing ? input.mean() : cell);
      } else if (slot.source instanceof CategoryInput input) {
        slot.setLevel(cells.applyAsDouble(input.input()));
      } else if (slot.source instanceof NumberFunction function) {
        if (admits(v, slots[function.argument()], function.domain(), faults)) {
          double[] values = function.values().apply(slots[function.argument()].value);
          for (int k = 0; k < slot.width; k++) {
            slot.put(k, values[k]);
          }
        }
      } else if (slot.source instanceof CategoryFunction function
          && admits(v, slots[function.argument()], function.domain(), faults)) {
        slot.setLevel(slot.missing ? Double.NaN : level(v, function, faults));
      }
    }
  }

  private boolean admits(int variable, Slot argument, DoublePredicate domain, Faults faults) {
    slots[variable].missing = argument.missing;
    if (domain.test(argument.value)) {
      return true;
    }
    // A fault of the argument itself has been told.
    if (!Double.isNaN(argument.value)) {
      faults.outside(variable, argument.value);
    }
    slots[variable].value = Double.NaN;
    return false;
  }

  private double level(int variable, CategoryFunction function, Faults faults) {
    int position = function.position().applyAsInt(slots[function.argument()].value);
    if (function.known()[position] >= 0) {
      return function.known()[position];
    }
    faults.unseen(variable, position);
    return Double.NaN;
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
        count *= slots[factor.variable()].entries.size();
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
    Slot slot = slots[factor.variable()];
    SparseRow entries = slot.entries;
    int offset = column * (slot.width - factor.first()) - factor.first();
    for (int k = 0; k < entries.size(); k++) {
      if (entries.column(k) >= factor.first()) {
        multiply(product, depth + 1, offset + entries.column(k), value * entries.value(k), sink);
      }
    }
  }
}
