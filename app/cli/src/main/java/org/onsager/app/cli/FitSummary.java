package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import org.onsager.app.FitResult;
import org.onsager.app.Model;
import org.onsager.app.io.Json;
import org.onsager.app.result.Output;
import org.onsager.scorer.json.JsonObject;

/** Writes the result of a fit. */
final class FitSummary {

  private FitSummary() {}

  static void write(Host.Run run, Format format, Writer out) throws IOException {
    FitResult result = run.result();
    if (format == Format.JSON) {
      JsonObject json = FitJson.of(result);
      run.costs().forEach(json::with);
      out.write(Json.document(json));
    } else if (format == Format.CSV) {
      TermTable.writeAll(result, out);
    } else if (result.classes().isEmpty()) {
      write(result.model().describe(), out);
      writeFit(result, out);
    } else {
      writeClasses(result, out);
    }
  }

  private static void writeClasses(FitResult result, Writer out) throws IOException {
    Map<String, String> lines = result.model().describe();
    lines.putAll(result.describe());
    write(lines, out);
    for (Map.Entry<String, FitResult> part : result.classes().entrySet()) {
      writeClass(part.getKey(), out);
      writeFit(part.getValue(), out);
    }
  }

  private static void writeFit(FitResult result, Writer out) throws IOException {
    write(result.describe(), out);
    boolean intercept = result.model().provenance().settings().intercept();
    for (Map.Entry<String, Output> each : result.outputs().entrySet()) {
      Output output = each.getValue();
      boolean reference =
          output.inference().isEmpty()
              && result.outputs().values().stream()
                  .anyMatch(other -> other.inference().isPresent());
      writeOutput(result.model(), each.getKey() + (reference ? ", the reference" : ""), out);
      if (!reference) {
        TermTable.writeLargest(
            output.contrasts(), output.coefficients(), intercept, output.inference(), out);
      }
    }
    if (result.outputs().isEmpty() && result.model().kernel().isEmpty()) {
      out.write("\n");
      TermTable.writeLargest(
          result.contrasts(), result.model().coefficients(), intercept, result.inference(), out);
    }
    SignificanceOutput.write(result, out);
  }

  /** The heading of a class that was fitted by itself. */
  static void writeClass(String label, Writer out) throws IOException {
    out.write("\n");
    write(Map.of("Class", label + " against the rest"), out);
  }

  /** The heading of one of a joint model's outputs. */
  static void writeOutput(Model model, String label, Writer out) throws IOException {
    out.write("\n");
    write(Map.of(model.hasProbabilities() ? "Class" : "Target", label), out);
  }

  /** Labelled lines, which are the form of every summary. */
  static void write(Map<String, String> lines, Writer out) throws IOException {
    for (Map.Entry<String, String> line : lines.entrySet()) {
      out.write(
          String.format(Locale.ROOT, "%-10s %s", line.getKey(), Terminal.printable(line.getValue()))
              + "\n");
    }
  }
}
