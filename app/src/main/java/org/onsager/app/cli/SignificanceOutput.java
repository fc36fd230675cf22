package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import org.onsager.app.FitResult;
import org.onsager.app.io.JsonObject;

/** Writes a fit's intervals and selection shares. */
final class SignificanceOutput {
  private SignificanceOutput() {}

  /** Adds the keys {@code intervals} and {@code stability}, if they were asked for. */
  static void addTo(JsonObject json, FitResult result) {}

  /** For people, after the table of terms. */
  static void write(FitResult result, Writer out) throws IOException {}
}
