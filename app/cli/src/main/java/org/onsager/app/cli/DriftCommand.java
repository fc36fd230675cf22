package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.DriftReport;
import org.onsager.app.Model;
import org.onsager.app.io.OutputFile;
import org.onsager.app.io.RowWriter;
import org.onsager.app.result.Drift;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager drift}. */
@Command(
    name = "drift",
    description = "Set new rows beside a saved model's training rows, input by input.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class DriftCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path modelFile;

  @Parameters(index = "1", paramLabel = "DATA", description = "The new rows, which need no labels.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write the changes and their figures as one self-contained page.")
  @Nullable Path report;

  @Mixin SettingFlags settings = SettingFlags.reading();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  DriftCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Model model = engine.onsager().load(modelFile);
    Optional<OutputFile> page =
        Optional.ofNullable(report).map(file -> OutputFile.checked(file, List.of(modelFile, data)));
    DriftReport found;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      found = model.drift(settings.file(data).withProgress(bar.stage("Reading", "Finishing")));
    }
    page.ifPresent(file -> file.write(out -> out.write(found.html())));
    Format format = output.formatOr(Format.TABLE);
    DoubleUnaryOperator shown =
        value -> format == Format.TABLE ? Math.rint(1e4 * value) / 1e4 : value;
    terminal.print(
        out -> {
          RowWriter rows =
              format.rows(out, List.of("input", "psi", "outside", "missing", "unseen"));
          for (Drift each : found.inputs()) {
            rows.write(
                Stream.concat(
                        Stream.of(each.input()),
                        DoubleStream.of(each.psi(), each.outside(), each.missing(), each.unseen())
                            .map(shown)
                            .boxed())
                    .toList());
          }
          rows.finish();
        });
    output.tell(terminal, found.notices());
  }
}
