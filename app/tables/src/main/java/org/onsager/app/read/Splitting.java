package org.onsager.app.read;

import java.io.BufferedReader;
import java.util.Iterator;

/** How text is split into records and cells. */
sealed interface Splitting permits Delimited, FixedWidth {
  /**
   * Records that all share one buffer, each valid until the next is asked for. A fault is thrown as
   * a {@link MalformedRecordException}.
   *
   * @param width the number of cells in a row, or 0 if it is not known yet
   */
  Iterator<RecordCells> records(BufferedReader text, int width);

  /** The character between cells. */
  char mark();
}
