package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.io.OutputFile;
import org.onsager.app.io.RowWriter;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager predict}. */
@Command(
    name = "predict",
    description = "Predict the rows of a data file with a saved model.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class PredictCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The rows to predict. Columns are matched by name.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns to copy to the output, such as an identifier.")
  String[] keep = {};

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Write to this file: JSON if its name ends in .json, else CSV, unless --format says"
              + " otherwise.")
  @Nullable Path outputFile;

  @Mixin AnswerFlags answers = new AnswerFlags();

  @Option(names = "--explain", description = "Add each input's share of the link.")
  boolean explain;

  @Mixin SettingFlags settings = SettingFlags.reading();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  PredictCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    List<String> notices = new ArrayList<>();
    if (outputFile == null) {
      terminal.print(out -> notices.addAll(predict(Format.TABLE, out)));
    } else {
      Format usual =
          outputFile.toString().toLowerCase(Locale.ROOT).endsWith(".json")
              ? Format.JSON
              : Format.CSV;
      OutputFile.checked(outputFile, List.of(modelFile, data))
          .write(out -> notices.addAll(predict(usual, out)));
    }
    output.tell(terminal, notices);
  }

  private List<String> predict(Format usual, Writer out) throws IOException {
    Model bounded = answers.applyTo(engine.onsager().load(modelFile));
    Model model = explain ? bounded.withExplanations() : bounded;
    Format format = output.formatOr(usual);
    PredictionColumns predicted =
        new PredictionColumns(model, answers.times(), answers.interval != null, explain, format);
    List<String> columns = new ArrayList<>(List.of(keep));
    columns.addAll(predicted.names());
    for (String name : keep) {
      if (Collections.frequency(columns, name) > 1) {
        throw InvalidInputException.of(
            "With --keep %s the output would have two columns of that name. Rename the column, or"
                + " keep it once.",
            name);
      }
    }
    RowWriter rows = format.rows(out, columns);
    List<String> notices;
    try (ProgressBar bar =
        new ProgressBar(
            terminal,
            output,
            outputFile != null || !Boolean.getBoolean("onsager.stdout.terminal"))) {
      notices =
          new ArrayList<>(
              model.predict(
                  settings.file(data).withProgress(bar.stage("Predicting", "Finishing")),
                  List.of(keep),
                  row -> rows.write(predicted.cells(row))));
    }
    rows.finish();
    if (model.hasProbabilities() && !model.classes().isEmpty()) {
      notices.add(
          "Each class was fitted against the rest, and the probabilities are normalised to sum to"
              + " 1.");
    }
    return notices;
  }
}
