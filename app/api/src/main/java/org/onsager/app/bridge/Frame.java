package org.onsager.app.bridge;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataReader;
import org.onsager.core.concurrent.Cancellation;

/** A table that is given column by column, and read as a file's rows are. */
public final class Frame implements DataReader {
  private final int rows;
  private final List<Object> names = new ArrayList<>();
  private final List<IntFunction<@Nullable Object>> columns = new ArrayList<>();

  public Frame(int rows) {
    this.rows = rows;
  }

  /** NaN is missing, and a whole number is written as one if it is taken for a level. */
  public void addNumbers(String name, double[] values) {
    add(
        name,
        i ->
            Double.isNaN(values[i])
                ? null
                : values[i] == (long) values[i] ? (Object) (long) values[i] : (Object) values[i]);
  }

  /** Numbers that were in single precision, which go by their text. */
  public void addSingles(String name, double[] values) {
    add(name, i -> Double.isNaN(values[i]) ? null : (Object) (float) values[i]);
  }

  /**
   * Takes microseconds since 1970 in UTC, of which the least long is missing, and by how many
   * minutes each one's own clock is ahead.
   */
  public void addTimes(String name, long[] microseconds, int[] offsets) {
    add(name, i -> microseconds[i] == Long.MIN_VALUE ? null : time(microseconds[i], offsets[i]));
  }

  private static Object time(long microseconds, int minutes) {
    Instant instant = Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS);
    return minutes == 0 ? instant : instant.atOffset(ZoneOffset.ofTotalSeconds(60 * minutes));
  }

  /** Takes positions among the texts, of which −1 is missing. */
  public void addTexts(String name, int[] codes, String[] texts) {
    add(name, i -> codes[i] < 0 ? null : texts[codes[i]]);
  }

  /** The same for levels, which keep their order if they have one. */
  public void addCategory(String name, int[] codes, String[] levels, boolean ordered) {
    add(
        new Category(name, ordered ? List.of(levels) : List.of()),
        i -> codes[i] < 0 ? null : levels[codes[i]]);
  }

  private void add(Object name, IntFunction<@Nullable Object> cells) {
    names.add(name);
    columns.add(cells);
  }

  @Override
  public Optional<Stream<List<?>>> rows(Path path) {
    return Optional.of(IntStream.range(-1, rows).mapToObj(i -> i < 0 ? names : row(i)));
  }

  private List<?> row(int index) {
    Cancellation.check();
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    columns.forEach(column -> cells.add(column.apply(index)));
    return cells;
  }

  @Override
  public boolean hasDecimalPoint() {
    return false;
  }
}
