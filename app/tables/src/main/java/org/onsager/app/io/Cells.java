package org.onsager.app.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays a row's named cells out in a table's columns. */
public final class Cells {
  private Cells() {}

  /** The cells under these keys, with null for those that the row lacks. */
  public static List<@Nullable Object> under(List<String> keys, Map<String, Object> row) {
    List<@Nullable Object> cells = new ArrayList<>();
    keys.forEach(key -> cells.add(row.get(key)));
    return cells;
  }
}
