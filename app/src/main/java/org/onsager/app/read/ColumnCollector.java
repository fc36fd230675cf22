package org.onsager.app.read;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.core.linear.Vectors;

/**
 * Collects one column. Its first cell shows whether it holds numbers or words; a mix is an error.
 */
final class ColumnCollector {
  /** What a column holds. */
  enum Content {
    UNKNOWN,
    NUMBERS,
    WORDS,
    /** Declared a category, so that numbers are levels too. */
    LEVELS
  }

  private final CsvCursor cursor;
  private final int index;
  private final NumberReader numbers;
  private final DoubleList values = new DoubleList();
  private final Map<String, Integer> codes = new LinkedHashMap<>();
  private Content content;
  private @Nullable Place firstWord;

  ColumnCollector(CsvCursor cursor, int index, NumberReader numbers, Content content) {
    this.cursor = cursor;
    this.index = index;
    this.numbers = numbers;
    this.content = content;
  }

  int index() {
    return index;
  }

  void reserve(int rows) {
    values.reserve(rows);
  }

  /** Takes the current row's cell, and returns its number, its level's code, or NaN if missing. */
  double take() {
    double value = content == Content.LEVELS ? Double.NaN : cursor.cells().number(index, numbers);
    if (Double.isNaN(value)) {
      value = code(cursor.cells().text(index));
    } else if (firstWord != null) {
      throw firstWord.error(
          name(),
          withAlternatives(
              Message.of(
                  Cells.quoted(codes.keySet().iterator().next()),
                  " is not a number, but row ",
                  cursor.place().row(),
                  " holds one. Correct it.")));
    } else {
      content = Content.NUMBERS;
    }
    values.add(value);
    return value;
  }

  private double code(String text) {
    Integer known = codes.get(text);
    if (known != null) {
      return known;
    }
    if (Cells.isMissing(text)) {
      return Double.NaN;
    }
    if (content == Content.NUMBERS || (content != Content.LEVELS && Cells.looksNumeric(text))) {
      throw cursor.error(index, withAlternatives(numbers.problem(text)));
    }
    if (content == Content.UNKNOWN) {
      content = Content.WORDS;
      firstWord = cursor.place();
    }
    codes.put(text, codes.size());
    return codes.size() - 1;
  }

  private static Message withAlternatives(Message problem) {
    return Message.of(
        problem,
        " If the column holds categories or identifiers, name it in ",
        Options.CATEGORICAL,
        " or ",
        Options.IGNORE,
        ".");
  }

  private String name() {
    return cursor.header().name(index);
  }

  /** Whether the column holds words without having been declared a category. */
  boolean foundWords() {
    return content == Content.WORDS;
  }

  /** The column in the given rows, with only the levels that occur there. */
  Column finish(int[] rows) {
    double[] all = values.drain();
    double[] kept = rows.length == all.length ? all : Vectors.select(all, rows);
    if (codes.isEmpty()) {
      return new Column(name(), kept, List.of());
    }
    List<String> words = List.copyOf(codes.keySet());
    BitSet occurring = new BitSet();
    Arrays.stream(kept)
        .filter(code -> !Double.isNaN(code))
        .forEach(code -> occurring.set((int) code));
    List<String> levels = Cells.sorted(occurring.stream().mapToObj(words::get).toList());
    int[] positions = new int[words.size()];
    for (int k = 0; k < levels.size(); k++) {
      positions[Objects.requireNonNull(codes.get(levels.get(k)))] = k;
    }
    Arrays.setAll(kept, i -> Double.isNaN(kept[i]) ? Double.NaN : positions[(int) kept[i]]);
    return new Column(name(), kept, levels);
  }
}
