package org.onsager.app.read;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.row.SparseRow;

/**
 * Encodes the rows of a distributed table that are fitted.
 *
 * @param names those of the matrix's columns
 * @param signs by the target's cell, −1 or +1; empty if it is a quantity
 * @param folds by the fold column's cell; empty if there is none
 */
record EncodeScan(
    PartRows rows, List<String> names, Map<Double, Double> signs, Map<Double, Integer> folds)
    implements DistributedTable.Scan<Iterator<DistributedTable.Row>> {

  @Override
  public Iterator<DistributedTable.Row> read(DistributedTable.Part part, Context context) {
    return Iterators.transform(rows.fitted(part, context), this::encode);
  }

  private DistributedTable.Row encode(CsvRows cells) {
    Rows.Row row = cells.encoded();
    cells.requireNoFaults();
    SparseRow entries = row.entries().orElseThrow();
    int[] columns = new int[entries.size()];
    double[] values = new double[columns.length];
    for (int k = 0; k < columns.length; k++) {
      columns[k] = entries.column(k);
      values[k] = entries.value(k);
      if (!Double.isFinite(values[k])) {
        throw ExpandedMatrix.overflow(cells.place(), names.get(columns[k]));
      }
    }
    double[] labels = row.response().labels();
    return new DistributedTable.Row(
        columns,
        values,
        signs.isEmpty() ? labels[0] : Objects.requireNonNull(signs.get(labels[0] + 0.0)),
        row.response().weight(),
        row.offset(),
        folds.isEmpty() ? 0 : Objects.requireNonNull(folds.get(labels[1])));
  }
}
