package org.onsager.spark;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataReader;

/**
 * A DataFrame's rows as those of a {@link DataReader}.
 *
 * @param columns each with what a Parquet file's writer said of it
 */
record FrameCells(List<FrameCells.Column> columns) implements Serializable {

  /**
   * One column.
   *
   * @param zone that of its timestamps
   * @param perSecond if its whole numbers are durations, how many make a second; else 0
   */
  record Column(String name, boolean nested, boolean category, ZoneId zone, double perSecond)
      implements Serializable {

    static Column of(StructField field) {
      DataType type = field.dataType();
      boolean nested =
          type instanceof ArrayType
              || type instanceof MapType
              || type instanceof StructType
              || type instanceof UserDefinedType;
      return new Column(field.name(), nested, false, ZoneOffset.UTC, 0);
    }

    private @Nullable Object cell(@Nullable Object value) {
      if (value instanceof Timestamp time) {
        return cell(time.toInstant());
      } else if (value instanceof Instant time) {
        return time.atZone(zone).toOffsetDateTime();
      } else if (value instanceof Date date) {
        return date.toLocalDate();
      } else if (value instanceof Duration time) {
        return time.getSeconds() + time.getNano() / 1e9;
      } else if (value instanceof Period time) {
        return time.toTotalMonths();
      } else if (value instanceof Long count && perSecond > 0) {
        return count / perSecond;
      } else if (value instanceof byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
      }
      return nested ? null : value;
    }
  }

  static FrameCells of(StructType schema) {
    return new FrameCells(Arrays.stream(schema.fields()).map(Column::of).toList());
  }

  /** The first row. */
  List<?> names() {
    return columns.stream()
        .map(
            column ->
                column.nested()
                    ? new DataReader.Nested(column.name())
                    : column.category() ? new DataReader.Category(column.name()) : column.name())
        .toList();
  }

  List<?> cells(Row row) {
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (int j = 0; j < columns.size(); j++) {
      cells.add(columns.get(j).cell(row.get(j)));
    }
    return cells;
  }

  /** The names, and then these rows. */
  Iterator<List<?>> table(Iterator<Row> rows) {
    return new Iterator<>() {
      private boolean named;

      @Override
      public boolean hasNext() {
        return !named || rows.hasNext();
      }

      @Override
      public List<?> next() {
        List<?> next = named ? cells(rows.next()) : names();
        named = true;
        return next;
      }
    };
  }
}
