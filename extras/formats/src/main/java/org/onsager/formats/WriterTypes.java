package org.onsager.formats;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The types that Parquet lacks, and that Arrow, pandas and Spark name in a file's metadata:
 * categories, durations, time zones and periods.
 */
final class WriterTypes {
  /** Python writes NaN into JSON. */
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** In the order of Arrow's TimeUnit. */
  private static final List<ChronoUnit> UNITS =
      List.of(ChronoUnit.SECONDS, ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS);

  private static final Map<String, LongFunction<Object>> PERIODS =
      Map.of(
          "period[D]",
          LocalDate::ofEpochDay,
          "period[M]",
          LocalDate.EPOCH::plusMonths,
          "period[Q-DEC]",
          count -> (1970 + Math.floorDiv(count, 4)) + "Q" + (Math.floorMod(count, 4) + 1),
          "period[Y-DEC]",
          count -> 1970 + count);

  private final Path file;
  private final Set<String> categories = new HashSet<>();
  private final Map<String, String> pandas = new HashMap<>();
  private final Map<String, ChronoUnit> durations = new HashMap<>();
  private final Map<String, String> zones = new HashMap<>();

  WriterTypes(Path file, Map<String, String> metadata) {
    this.file = file;
    for (JsonNode column : JSON.readTree(metadata.getOrDefault("pandas", "{}")).path("columns")) {
      String name = column.path("field_name").asString("");
      pandas.put(name, column.path("numpy_type").asString(""));
      if (column.path("pandas_type").asString("").equals("categorical")) {
        categories.add(name);
      }
      if (column.at("/metadata/timezone").isString()) {
        zones.put(name, column.at("/metadata/timezone").asString());
      }
    }
    String spark = metadata.getOrDefault("org.apache.spark.sql.parquet.row.metadata", "{}");
    for (JsonNode field : JSON.readTree(spark).path("fields")) {
      if (field.path("type").asString("").matches("interval (day|hour|minute|second).*")) {
        durations.put(field.path("name").asString(""), ChronoUnit.MICROS);
      }
    }
    String arrow = metadata.get("ARROW:schema");
    if (arrow != null) {
      readArrow(ByteBuffer.wrap(Base64.getDecoder().decode(arrow)).order(ByteOrder.LITTLE_ENDIAN));
    }
  }

  /** An IPC message, which follows its length, and since Arrow 0.15 a marker of −1 before that. */
  private void readArrow(ByteBuffer bytes) {
    bytes.position(bytes.getInt(0) == -1 ? 8 : 4);
    Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
    for (int j = 0; j < schema.fieldsLength(); j++) {
      Field field = schema.fields(j);
      if (field.dictionary() != null) {
        categories.add(field.name());
      }
      if (field.typeType() == Type.Duration) {
        var duration = new org.apache.arrow.flatbuf.Duration();
        field.type(duration);
        durations.put(field.name(), UNITS.get(duration.unit()));
      } else if (field.typeType() == Type.Timestamp) {
        String zone = ((Timestamp) field.type(new Timestamp())).timezone();
        if (zone != null && !zone.isEmpty()) {
          zones.put(field.name(), zone);
        }
      }
    }
  }

  boolean isCategory(String column) {
    return categories.contains(column);
  }

  /** A duration is in seconds, a time on its zone's clock, and a period as its CSV has it. */
  Supplier<@Nullable Object> cells(String name, ColumnReader column) {
    String numpy = pandas.getOrDefault(name, "");
    ChronoUnit unit = durations.get(name);
    // fastparquet stores a duration as a time of day, which may pass midnight.
    if (numpy.startsWith("timedelta64")
        && column.getDescriptor().getPrimitiveType().getLogicalTypeAnnotation()
            instanceof TimeLogicalTypeAnnotation time) {
      unit = ChronoUnit.valueOf(time.getUnit().name());
    }
    // Metadata may outlive a change of type, so each meaning holds only for the type that it fits.
    boolean counted =
        column.getDescriptor().getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64;
    if (counted && unit != null) {
      double perSecond = 1e9 / unit.getDuration().toNanos();
      return ParquetCells.of(column, () -> column.getLong() / perSecond);
    }
    Supplier<Object> value = ParquetCells.value(column);
    LongFunction<Object> period = PERIODS.get(numpy);
    ZoneId zone = zones.containsKey(name) ? zone(name, zones.get(name)) : null;
    return ParquetCells.of(
        column,
        () -> {
          Object cell = value.get();
          if (zone != null && cell instanceof LocalDateTime utc) {
            return local(utc.toInstant(ZoneOffset.UTC), zone);
          }
          return period != null && cell instanceof Long count ? period.apply(count) : cell;
        });
  }

  /** ISO has no seconds in an offset, as old zones do. Rounding up keeps midnight in its day. */
  private static OffsetDateTime local(Instant time, ZoneId zone) {
    int minutes = -Math.floorDiv(-zone.getRules().getOffset(time).getTotalSeconds(), 60);
    return time.atOffset(ZoneOffset.ofTotalSeconds(60 * minutes));
  }

  private ZoneId zone(String column, String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw InvalidInputException.of(
          "%s: '%s' has the unknown time zone '%s'. Save it with a name such as Europe/Paris.",
          file, column, name);
    }
  }
}
