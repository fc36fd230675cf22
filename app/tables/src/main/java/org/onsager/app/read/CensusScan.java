package org.onsager.app.read;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.plugin.Context;

/** Gives the values that the census of each possible identifier counts, by its position. */
record CensusScan(PartFormat format, List<CensusScan.Suspect> suspects)
    implements DistributedTable.Scan<Iterator<Map.Entry<Integer, String>>> {

  /** A column, and what the whole table showed of it, which one part may not. */
  record Suspect(int index, boolean words, boolean mixed) implements Serializable {}

  @Override
  public Iterator<Map.Entry<Integer, String>> read(DistributedTable.Part part, Context context) {
    TableColumns columns = EvidenceScan.open(format, part, context);
    Map<Integer, ColumnCollector> inputs =
        Maps.uniqueIndex(columns.inputs(), ColumnCollector::index);
    return Iterators.concat(
        PartSource.until(
            columns.source().file(),
            () -> {
              if (!EvidenceScan.next(columns)) {
                return Optional.empty();
              }
              boolean kept = columns.takeRow();
              List<Map.Entry<Integer, String>> values = new ArrayList<>();
              for (Suspect suspect : suspects) {
                ColumnCollector input = Objects.requireNonNull(inputs.get(suspect.index()));
                if (kept || suspect.mixed()) {
                  (suspect.words()
                          ? input.censusWord(columns.cursor())
                          : Optional.of(input.last())
                              .filter(value -> !value.isNaN())
                              .map(String::valueOf))
                      .ifPresent(value -> values.add(Map.entry(suspect.index(), value)));
                }
              }
              return Optional.of(values.iterator());
            }));
  }
}
