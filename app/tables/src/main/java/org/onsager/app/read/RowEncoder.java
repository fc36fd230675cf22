package org.onsager.app.read;

import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermRow;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.SparseRow;

/** Turns a row's cells into its entries in a layout's matrix. It belongs to one thread. */
final class RowEncoder {
  private final Encoding[] encodings;
  private final TermRow terms;
  private final SparseRow entries = new SparseRow();

  RowEncoder(Layout.Named layout) {
    this.encodings = new Encoding[layout.features().size()];
    int start = 0;
    for (int j = 0; j < encodings.length; j++) {
      encodings[j] = layout.features().get(j).encoding(start);
      start += layout.features().get(j).names().size();
    }
    this.terms = new TermRow(layout);
  }

  /**
   * The entries by ascending column, valid until the next call.
   *
   * @param cells for each feature a number, a level's position, or NaN
   */
  SparseRow encode(double[] cells, TermRow.Faults faults) {
    entries.clear();
    for (int j = 0; j < cells.length; j++) {
      encodings[j].encode(cells[j], entries);
    }
    terms.read(j -> cells[j], faults);
    terms.encode(entries);
    return entries;
  }
}
