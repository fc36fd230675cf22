package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.EvaluationReport;
import org.onsager.app.Model;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Json;
import org.onsager.app.io.OutputFile;
import org.onsager.app.result.Evaluation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Set actual against expected totals, by the levels or bands of these columns.")
  String[] by = {};

  @Option(
      names = "--horizon",
      paramLabel = "T",
      description = "For a survival model: add the Brier score and the calibration at this time.")
  @Nullable Double horizon;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write the evaluation and its figures as one self-contained page.")
  @Nullable Path report;

  @Mixin SettingFlags settings = SettingFlags.reading();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  EvaluateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Model loaded = engine.onsager().load(modelFile).withBy(by);
    Model model = horizon == null ? loaded : loaded.withHorizon(horizon);
    Optional<OutputFile> page =
        Optional.ofNullable(report).map(file -> OutputFile.checked(file, List.of(modelFile, data)));
    Evaluation evaluation;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      DataFile file = settings.file(data).withProgress(bar.stage("Reading", "Scoring"));
      Optional<EvaluationReport> scored = page.map(unused -> model.report(file));
      scored.ifPresent(all -> page.orElseThrow().write(out -> out.write(all.html())));
      evaluation = scored.map(EvaluationReport::evaluation).orElseGet(() -> model.evaluate(file));
    }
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
