package org.onsager.app.read;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.expansion.Basis;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.plugin.Range;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.Product;
import org.onsager.scorer.model.Terms;
import org.onsager.scorer.model.Transform;
import org.onsager.scorer.model.Variable;

/** The parts of a schema in the application's terms: its plugins, its files and its refusals. */
public final class Schemas {
  private Schemas() {}

  /** The layout, unless two of its columns have one name. */
  public static Layout.Named distinct(Layout.Named layout) {
    Optional<String> name = layout.repeatedName();
    if (name.isPresent()) {
      throw InvalidInputException.of(
          "Two columns would both be called '%s'. Rename one.", name.get());
    }
    return layout;
  }

  /** The file under a model's conventions, but for those that it has of its own. */
  public static DataFile under(Conventions conventions, DataFile file) {
    DataFile headed =
        conventions.headless().isPresent() && file.header().isEmpty()
            ? file.withHeader(false)
            : file;
    return conventions.na().isPresent() && file.na().isEmpty()
        ? headed.withNa(conventions.na().get().toArray(String[]::new))
        : headed;
  }

  /** The setting that named an offset. */
  public static Option<String> setting(Offset offset) {
    return offset.exposure() ? Options.EXPOSURE : Options.OFFSET;
  }

  /**
   * The offset for a cell, which may be NaN for a missing one; the fault says where the cell is.
   */
  public static double term(
      Offset offset, double cell, Function<Message, InvalidInputException> fault) {
    if (offset.exposure() && cell <= 0) {
      throw fault.apply(
          Message.format("the exposure is %s, but must be positive.", Numbers.exact(cell)));
    }
    return offset.exposure() ? Math.log(cell) : cell;
  }

  /** What an expansion makes of a number, given its basis. */
  public static Transform transform(Expansion expansion, Basis basis) {
    Range domain = expansion.domain();
    if (basis instanceof Basis.Columns columns) {
      return new Transform(
          domain::contains,
          domain.toString(),
          columns.width(),
          columns.extendsInput(),
          List.of(),
          columns::values);
    }
    Basis.Category all = (Basis.Category) basis;
    return new Transform(
        domain::contains,
        domain.toString(),
        1,
        false,
        all.levels(),
        () -> x -> new double[] {all.position().applyAsInt(x)});
  }

  /** Says that a function's argument is outside its range. */
  public static Message outside(String name, String argument, String range, double value) {
    return Message.format(
        "'%s' needs values %s, and '%s' is %s.", name, range, argument, Numbers.exact(value));
  }

  /** The same for a function that has been learned. */
  public static Message outside(Variable.Derived function, double value) {
    return outside(function.name(), function.argument(), function.transform().range(), value);
  }

  /** Says that a function gives a level that training did not have. */
  public static Message unseen(Feature.Category category, String level) {
    return Message.format(
        "'%s' is %s, and the training data had only %s.",
        category.name(), level, Names.list(category.levels()));
  }

  /** Refuses terms unless their columns fit in the heap, with so many bytes for these rows. */
  public static void requireMemory(
      List<Variable> variables, List<Product> products, int rows, double bytes) {
    Map<String, Double> widths = Terms.widths(variables, products);
    double width = widths.values().stream().mapToDouble(Double::doubleValue).sum();
    double needed = bytes + Terms.BYTES_PER_COLUMN * width;
    if (!Memory.fits(needed)) {
      Map.Entry<String, Double> widest =
          Collections.max(widths.entrySet(), Map.Entry.comparingByValue());
      String count =
          String.format(Locale.ROOT, " adds %,.0f columns", width)
              + (widths.size() > 1
                  ? String.format(Locale.ROOT, ", %,.0f of them", widest.getValue())
                  : "")
              + (" for '" + widest.getKey() + "'. ");
      throw new InvalidInputException(
          Message.of(
                  Options.EXPAND,
                  count,
                  Memory.shortage(needed, rows == 0 ? "That" : "For " + rows + " rows that"),
                  ".")
              .mend(
                  "Leave the term out, merge levels, or %s.",
                  Memory.largerHeap(needed + CsvInputs.fitBytes(rows, 0))));
    }
  }
}
