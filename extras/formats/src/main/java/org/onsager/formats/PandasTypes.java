package org.onsager.formats;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The types that pandas stores as bare counts in Parquet, and names only in the file's metadata.
 */
final class PandasTypes {
  private static final Map<String, LongFunction<Object>> MEANINGS =
      Map.of(
          "timedelta64[s]", count -> count,
          "timedelta64[ms]", count -> count / 1e3,
          "timedelta64[us]", count -> count / 1e6,
          "timedelta64[ns]", count -> count / 1e9,
          "period[D]", LocalDate::ofEpochDay,
          "period[M]", LocalDate.EPOCH::plusMonths,
          "period[Q-DEC]",
              count -> (1970 + Math.floorDiv(count, 4)) + "Q" + (Math.floorMod(count, 4) + 1),
          "period[Y-DEC]", count -> 1970 + count);

  private final Map<String, String> types = new HashMap<>();

  PandasTypes(Map<String, String> metadata) {
    for (JsonNode column :
        JsonMapper.shared().readTree(metadata.getOrDefault("pandas", "{}")).path("columns")) {
      types.put(column.path("field_name").asString(""), column.path("numpy_type").asString(""));
    }
  }

  /** The column's cells, where a duration is in seconds and a period as its CSV has it. */
  Supplier<@Nullable Object> cells(String column, Supplier<@Nullable Object> stored) {
    LongFunction<Object> meaning = MEANINGS.get(types.getOrDefault(column, ""));
    return meaning == null
        ? stored
        : () -> {
          Object cell = stored.get();
          return cell instanceof Long count ? meaning.apply(count) : cell;
        };
  }
}
