package org.onsager.app.cli;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Objects;
import org.onsager.app.io.Markup;
import org.onsager.app.io.OutputFile;

/** Standard output, for results, and standard error, for notices. */
record Terminal(Writer out, PrintWriter err) {
  private static final int BUFFER = 1 << 16;

  /** Standard output takes no more. */
  static final class ClosedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ClosedException(IOException cause) {
      super("Cannot write to standard output: " + cause.getMessage() + ".", cause);
    }
  }

  /** Prints a result. If making it fails early, nothing is printed. */
  void print(OutputFile.Content content) {
    try {
      Writer buffered = new BufferedWriter(out, BUFFER);
      content.writeTo(buffered);
      buffered.flush();
    } catch (IOException e) {
      throw new ClosedException(e);
    } catch (UncheckedIOException e) {
      throw new ClosedException(Objects.requireNonNull(e.getCause()));
    }
  }

  void note(String notice) {
    err.println("note: " + Markup.printable(notice));
  }
}
