package org.onsager.formats;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** A Parquet column's values, by their physical and logical types. */
final class ParquetCells {
  /** The Julian day of 1970-01-01. */
  private static final long EPOCH = 2_440_588;

  private ParquetCells() {}

  /** Gives the next cell at each call: this value, or null. */
  static Supplier<@Nullable Object> of(ColumnReader column, Supplier<Object> value) {
    int present = column.getDescriptor().getMaxDefinitionLevel();
    return () -> {
      Object cell = column.getCurrentDefinitionLevel() == present ? value.get() : null;
      column.consume();
      return cell;
    };
  }

  /** Gives the current value, which must not be null. */
  static Supplier<Object> value(ColumnReader column) {
    PrimitiveType type = column.getDescriptor().getPrimitiveType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> column::getBoolean;
      case FLOAT -> column::getFloat;
      case DOUBLE -> column::getDouble;
      case INT32 ->
          whole(
              meaning,
              isUnsigned(meaning)
                  ? () -> Integer.toUnsignedLong(column.getInteger())
                  : column::getInteger);
      case INT64 -> whole(meaning, column::getLong);
      // Spark's timestamps: the nanoseconds of a Julian day.
      case INT96 ->
          () -> {
            ByteBuffer bytes = column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
            long nanoseconds = bytes.getLong();
            return LocalDate.ofEpochDay(bytes.getInt() - EPOCH)
                .atStartOfDay()
                .plusNanos(nanoseconds);
          };
      case BINARY, FIXED_LEN_BYTE_ARRAY -> {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
          yield () ->
              new BigDecimal(new BigInteger(column.getBinary().getBytes()), decimal.getScale());
        }
        if (meaning instanceof Float16LogicalTypeAnnotation
            || meaning instanceof UUIDLogicalTypeAnnotation) {
          yield () -> type.stringifier().stringify(column.getBinary());
        }
        if (meaning instanceof IntervalLogicalTypeAnnotation) {
          yield () -> interval(column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
        }
        yield () -> text(column.getBinary(), meaning != null);
      }
    };
  }

  /** Seconds; but a month has no fixed length, so with months it is text. */
  private static Object interval(ByteBuffer bytes) {
    Period months = Period.ofMonths(bytes.getInt());
    Duration rest =
        Duration.ofDays(bytes.getInt()).plusMillis(Integer.toUnsignedLong(bytes.getInt()));
    return months.isZero() ? (Object) (rest.toMillis() / 1e3) : months + " " + rest;
  }

  /** Hive and Impala do not declare their text. Other bytes are spelled out, so none is lost. */
  private static String text(Binary bytes, boolean declared) {
    String text = bytes.toStringUsingUTF8();
    boolean whole = text.indexOf('\uFFFD') < 0 || Binary.fromString(text).equals(bytes);
    return whole && (declared || text.chars().noneMatch(Character::isISOControl))
        ? text
        : HexFormat.of().withPrefix("\\x").formatHex(bytes.getBytes());
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
  }

  private static Supplier<Object> whole(@Nullable LogicalTypeAnnotation meaning, LongSupplier raw) {
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return () -> LocalDate.ofEpochDay(raw.getAsLong());
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
      ChronoUnit unit = ChronoUnit.valueOf(stamp.getUnit().name());
      return () -> LocalDate.EPOCH.atStartOfDay().plus(raw.getAsLong(), unit);
    }
    if (meaning instanceof TimeLogicalTypeAnnotation time) {
      ChronoUnit unit = ChronoUnit.valueOf(time.getUnit().name());
      return () ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(raw.getAsLong(), unit));
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return () -> BigDecimal.valueOf(raw.getAsLong(), decimal.getScale());
    }
    return () -> {
      long value = raw.getAsLong();
      return value < 0 && isUnsigned(meaning) ? Long.toUnsignedString(value) : (Object) value;
    };
  }
}
