package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Rating;
import org.onsager.core.Numbers;

/** A model's rating table, in any format. */
final class RatingRows {
  /** More digits of an interval or a share would only crowd a screen. */
  private static final int DIGITS = 4;

  private RatingRows() {}

  static void write(Model model, Format format, Writer out) throws IOException {
    List<Rating> table = model.table();
    boolean multiplies = table.stream().anyMatch(row -> row.factor().isPresent());
    List<String> header = new ArrayList<>(List.of("term", "at", "effect", "low", "high", "share"));
    if (multiplies) {
      header.add(3, "factor");
    }
    if (!model.labels().isEmpty()) {
      boolean targets = model.classes().isEmpty() && !model.hasProbabilities();
      header.add(0, targets ? "target" : "class");
    }
    boolean screen = format == Format.TABLE;
    RowWriter rows = format.rows(out, header);
    for (Rating row : table) {
      List<@Nullable Object> cells = new ArrayList<>(row.label().stream().toList());
      cells.add(row.term());
      cells.add(screen ? row.at() : at(row));
      cells.add(row.effect());
      if (multiplies) {
        cells.add(cell(row.factor(), screen, value -> value));
      }
      for (OptionalDouble number : List.of(row.low(), row.high(), row.share())) {
        cells.add(
            cell(number, screen, value -> Double.parseDouble(Numbers.rounded(value, DIGITS))));
      }
      rows.write(cells);
    }
    rows.finish();
  }

  private static @Nullable Object at(Rating row) {
    if (row.cells().size() == 1 && row.cells().get(0).number().isPresent()) {
      return row.cells().get(0).number().getAsDouble();
    }
    return row.cells().isEmpty() ? null : row.at();
  }

  private static @Nullable Object cell(
      OptionalDouble number, boolean screen, DoubleUnaryOperator shown) {
    if (number.isEmpty()) {
      return screen ? "" : null;
    }
    return screen ? shown.applyAsDouble(number.getAsDouble()) : number.getAsDouble();
  }
}
