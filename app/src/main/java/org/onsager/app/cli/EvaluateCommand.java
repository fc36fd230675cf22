package org.onsager.app.cli;

import java.nio.file.Path;
import org.onsager.app.Model;
import org.onsager.app.io.Json;
import org.onsager.app.result.Evaluation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code onsager evaluate}. */
@Command(
    name = "evaluate",
    description = "Score a saved model on labelled rows, beside the constant model.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class EvaluateCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The rows to score, with their labels. Columns are matched by name.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Mixin ReadingOptions reading = new ReadingOptions();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  EvaluateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Model model = engine.onsager().load(modelFile);
    Evaluation evaluation = model.evaluate(reading.file(data));
    terminal.print(
        out -> {
          switch (output.formatOr(Format.TABLE)) {
            case TABLE -> EvaluationTables.writeText(evaluation, out);
            case CSV -> EvaluationTables.writeCsv(evaluation, out);
            case JSON -> out.write(Json.document(EvaluationJson.of(evaluation)));
          }
        });
    output.tell(terminal, evaluation.notices());
  }
}
