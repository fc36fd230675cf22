package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.List;
import org.onsager.app.io.OutputFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager export}. */
@Command(
    name = "export",
    description = "Write a saved model as an ONNX file.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class ExportCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE.onnx",
      description = "The file to write.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path outputFile;

  @Mixin AnswerFlags answers = new AnswerFlags();
  @Mixin EngineOptions engine = new EngineOptions();

  @Override
  public void run() {
    OutputFile file = OutputFile.checked(outputFile, List.of(modelFile));
    file.writeBytes(answers.applyTo(engine.onsager().load(modelFile)).toOnnx());
  }
}
