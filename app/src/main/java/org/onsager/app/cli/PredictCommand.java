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
import org.onsager.app.PredictedRow;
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

  @Mixin ReadingOptions reading = new ReadingOptions();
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
    Model model = engine.onsager().load(modelFile);
    List<String> columns = new ArrayList<>(List.of(keep));
    columns.addAll(
        model.hasProbabilities()
            ? List.of("prediction", "link", "probability")
            : List.of("prediction", "link"));
    Format format = output.formatOr(usual);
    boolean perClass = model.hasProbabilities() && !model.classes().isEmpty();
    boolean nested = perClass && format == Format.JSON;
    if (nested) {
      columns.add("probabilities");
    } else if (perClass) {
      model.classes().keySet().forEach(label -> columns.add("probability=" + label));
    }
    for (String name : keep) {
      if (Collections.frequency(columns, name) > 1) {
        throw new InvalidInputException(
            "With --keep "
                + name
                + " the output would have two columns of that name. Rename the column, or keep it"
                + " once.");
      }
    }
    RowWriter rows = format.rows(out, columns);
    List<String> notices =
        new ArrayList<>(
            model.predict(
                reading.file(data),
                List.of(keep),
                row -> rows.write(cells(row, columns.size(), nested))));
    rows.finish();
    if (perClass) {
      notices.add(
          "Each class was fitted against the rest, and the probabilities are normalised to sum to"
              + " 1.");
    }
    return notices;
  }

  private static List<@Nullable Object> cells(PredictedRow row, int width, boolean nested) {
    List<@Nullable Object> cells = new ArrayList<>(row.kept());
    row.prediction()
        .ifPresent(
            prediction -> {
              cells.add(prediction.label().map(Labels::typed).orElse(prediction.value()));
              cells.add(prediction.link());
              prediction.probability().ifPresent(cells::add);
              if (nested) {
                cells.add(prediction.probabilities());
              } else {
                cells.addAll(prediction.probabilities().values());
              }
            });
    while (cells.size() < width) {
      cells.add(null);
    }
    return cells;
  }
}
