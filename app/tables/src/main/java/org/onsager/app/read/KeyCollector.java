package org.onsager.app.read;

import com.google.common.hash.Hashing;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.row.IsoDates;

/**
 * Collects an ignored column as a {@link Key}. No cell of it is ever a fault, and no text is kept.
 */
final class KeyCollector {
  private final CsvCursor cursor;
  private final int index;
  private final MissingCells missing;
  private final DoubleList values = new DoubleList();
  private boolean dates = true;

  KeyCollector(CsvCursor cursor, int index, MissingCells missing) {
    this.cursor = cursor;
    this.index = index;
    this.missing = missing;
  }

  void take() {
    RecordCells cells = cursor.cells();
    values.add(cells.isBlank(index) || missing.contains(cells, index) ? Double.NaN : value(cells));
  }

  private double value(RecordCells cells) {
    double number = missing.number(cells, index);
    // A longer code would lose its last digits.
    if (Math.abs(number) < 1e15) {
      dates = false;
      return number;
    }
    String text = cells.text(index);
    double days = dates ? IsoDates.daysOrMonth(text) : Double.NaN;
    dates = !Double.isNaN(days);
    return dates
        ? days
        : (double) (Hashing.farmHashFingerprint64().hashUnencodedChars(text).asLong() >> 11);
  }

  Key finish(int[] rows) {
    return new Key(cursor.header().name(index), Vectors.select(values.drain(), rows), dates, false);
  }
}
