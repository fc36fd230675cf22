package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.onsager.app.Model;
import org.onsager.app.io.OutputFile;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager export}. */
@Command(
    name = "export",
    description = "Write a saved model as an ONNX file or an SQL query.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class ExportCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The file to write: SQL if its name ends in .sql, else ONNX.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path outputFile;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description = "For SQL: columns to copy to the output, such as an identifier.")
  String[] keep = {};

  @Mixin AnswerFlags answers = new AnswerFlags();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public void run() {
    if (output.format != null) {
      throw new InvalidInputException(
          "export takes its format from the name of --output. Leave --format out.");
    }
    OutputFile file = OutputFile.checked(outputFile, List.of(modelFile));
    Model model = answers.applyTo(engine.onsager().load(modelFile));
    if (outputFile.toString().toLowerCase(Locale.ROOT).endsWith(".sql")) {
      String query = model.toSql(keep);
      file.write(out -> out.write(query));
    } else if (keep.length > 0) {
      throw new InvalidInputException(
          "--keep is for SQL, and an ONNX file copies no columns. Leave it out.");
    } else {
      file.writeBytes(model.toOnnx());
    }
  }
}
