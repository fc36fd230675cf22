package org.onsager.app.cli;

import java.nio.file.Path;
import org.onsager.app.Model;
import org.onsager.app.io.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager show}. */
@Command(
    name = "show",
    description = "Print a saved model: its data, settings, risk and coefficients.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class ShowCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Option(
      names = "--table",
      description = "Print the whole model as a rating table: a row for each level, band or knot.")
  boolean table;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  ShowCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Model model = engine.onsager().load(modelFile);
    Format format = output.formatOr(Format.TABLE);
    terminal.print(
        out -> {
          if (table) {
            RatingRows.write(model, format, out);
            return;
          }
          switch (format) {
            case TABLE -> ModelSheet.writeText(model, out);
            case CSV -> TermTable.writeAll(model, out);
            case JSON -> out.write(Json.document(ModelSheet.json(model)));
          }
        });
  }
}
