package org.onsager.app.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows of text, numbers and nulls. A failure to write is an {@link UncheckedIOException}.
 */
public interface RowWriter {
  void write(List<? extends @Nullable Object> cells);

  /** Ends the output. It is left out after a failure, so that part does not pass for the whole. */
  void finish() throws IOException;
}
