package org.onsager.app.read;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.data.Unseen;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * Reads the parts of a distributed table under a layout, as {@code predict} reads a file.
 *
 * @param labels the target, and then any fold column
 * @param weights the name of their column, if there is one
 */
record PartRows(
    PartFormat format,
    DistributedColumns.SentLayout layout,
    List<PartRows.Label> labels,
    @Nullable String weights)
    implements Serializable {

  /** A column that is no input, with its words by their codes if it has any. */
  record Label(String name, List<String> levels) implements Serializable {
    Feature feature() {
      return levels.isEmpty()
          ? new Feature.Numeric(name, Double.NaN)
          : Feature.Category.ofLabels(name, levels);
    }
  }

  /** The rows that are fitted, each as the same reader at that row. Their cells are sound. */
  Iterator<CsvRows> fitted(DistributedTable.Part part, Context context) {
    Layout.Named named = layout.open(context);
    // The layout has the pattern of each column's dates.
    DataFile file =
        PartFormat.file(
                OptionMap.ofWords(format.settings()).without(Options.DATE_FORMAT), part.name())
            .withMissing(named.imputed() ? Missing.MEAN : Missing.DROP)
            .withUnseen(Unseen.MEAN);
    Rows.Responses responses =
        new Rows.Responses(
            labels.stream().map(Label::feature).toList(),
            Optional.ofNullable(weights),
            Optional.empty(),
            Optional.empty());
    CsvRows rows =
        PartSource.unchecked(
            file,
            () ->
                new CsvRows(
                    new PartSource(format, part, file),
                    named,
                    List.of(),
                    Optional.of(responses),
                    notice -> {}));
    return PartSource.until(
        file,
        () -> {
          while (rows.next()) {
            rows.requireNoFaults();
            if (rows.isUsable()) {
              return Optional.of(rows);
            }
          }
          return Optional.empty();
        });
  }
}
