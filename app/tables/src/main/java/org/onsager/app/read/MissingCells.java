package org.onsager.app.read;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.CellText;

/** Which cells of a file mean "missing": the usual ones, or those that were named. */
final class MissingCells {
  private final Optional<List<String>> named;
  private final double[] numbers;
  private final NumberReader reader;

  /** The usual spellings that the file has shown so far. */
  private final Set<String> met = new TreeSet<>();

  MissingCells(DataFile file, NumberReader reader) {
    this.named = file.na();
    this.reader = reader;
    this.numbers =
        named.orElse(List.of()).stream()
            .mapToDouble(NumberReader.plain()::read)
            .filter(Double::isFinite)
            .toArray();
  }

  /** The cell's number, or NaN if it has none or that number means "missing". */
  double number(RecordCells cells, int index) {
    double value = cells.number(index, reader);
    return isNamed(value) ? Double.NaN : value;
  }

  boolean isNamed(double value) {
    for (double number : numbers) {
      if (value == number) {
        return true;
      }
    }
    return false;
  }

  boolean contains(RecordCells cells, int index) {
    if (cells.isBlank(index) || cells.isNull(index)) {
      return true;
    }
    String text = cells.text(index);
    if (named.isPresent()) {
      return named.get().contains(text)
          || isNamed(cells.number(index, reader))
          || (numbers.length > 0 && isNamed(reader.amount(text, Amount.unitOf(text))));
    }
    boolean missing = CellText.isMissing(text);
    if (missing) {
      met.add(text);
    }
    return missing;
  }

  /** How many of the usual spellings the file has shown. */
  int spellings() {
    return met.size();
  }

  boolean isUsual() {
    return named.isEmpty();
  }

  /** The setting under which these cells are missing, besides those that have been so far. */
  Message.Setting including(Collection<String> more) {
    return Options.list(
        Options.NA,
        Stream.concat(named.orElse(List.copyOf(met)).stream(), more.stream()).distinct().toList());
  }

  /** Why a missing cell is refused; in a column of words, its text may be meant as a level. */
  Message problem(String text, boolean amongWords) {
    return Message.of(
            text.isEmpty() ? "the cell is empty." : Cells.quoted(text) + " is a missing value.")
        .mend(
            "Fill it in, or pass %s or %s.%s",
            Options.MISSING_DROP,
            Options.MISSING_MEAN,
            amongWords
                ? Message.format(
                    " %s makes missing a level.%s", Options.MISSING_LEVEL, asLevel(text))
                : "");
  }

  /** How to read a usual spelling as a level, after a space; nothing for any other cell. */
  Message asLevel(String text) {
    return text.isEmpty() || named.isPresent()
        ? Message.of()
        : Message.format(
            " If %s is a value like the others, %s leaves only the empty cell missing.",
            Cells.quoted(text), Options.NA.to("''", ""));
  }

  /** The notice for a training file. */
  static Message dropped(long dropped, long rows) {
    return Message.format(
        "Dropped %s of %s for missing values.", dropped, Cells.count(rows, "row"));
  }

  /** The notice for a file to predict. */
  static Message unpredicted(long rows) {
    return Message.format("No prediction for %s with missing values.", Cells.count(rows, "row"));
  }
}
