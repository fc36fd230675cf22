package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Onsager;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Json;
import org.onsager.app.io.OptionRules;
import org.onsager.app.io.Options;
import org.onsager.app.io.OutputFile;
import org.onsager.app.io.Outputs;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.solver.Control;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager fit}. */
@Command(
    name = "fit",
    description = "Fit a model to a data file.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class FitCommand implements Runnable {

  private final Terminal terminal;

  @CommandLine.Spec
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  CommandLine.Model.CommandSpec command;

  @Parameters(paramLabel = "DATA", description = "A CSV, TSV, LIBSVM, Parquet, Excel or ARFF file.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Mixin SettingFlags settings = SettingFlags.all();

  @Option(
      names = "--path",
      paramLabel = "FILE.csv",
      description =
          "Write the fit and its risk at every lambda, or a filter's errors at every iteration.")
  @Nullable Path path;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Save the model as JSON, for predict.")
  @Nullable Path model;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write the summary and its figures as one self-contained page.")
  @Nullable Path report;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  FitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    if (path != null && settings.text(Options.ADDITIVE).equals(Optional.of("true"))) {
      throw new InvalidInputException(FitKind.conflict("--path", Options.ADDITIVE));
    }
    List<Path> inputs = new ArrayList<>(List.of(data));
    settings.text(Options.TEST).ifPresent(name -> inputs.add(OptionRules.file(name).path()));
    Map<String, Path> outputs = new LinkedHashMap<>();
    Optional.ofNullable(model).ifPresent(file -> outputs.put("--model", file));
    Optional.ofNullable(path).ifPresent(file -> outputs.put("--path", file));
    Optional.ofNullable(report).ifPresent(file -> outputs.put("--report", file));
    OutputFile.checkAll(outputs, inputs);
    Host.Run run;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      run = fit(bar);
      bar.show("Writing", "", Double.NaN);
      write(run.result(), inputs);
    }
    output.tell(terminal, run.result().notices());
    Format usual = engine.host().cluster().isPresent() ? Format.JSON : Format.TABLE;
    terminal.print(
        out -> {
          switch (output.formatOr(usual)) {
            case TABLE -> out.write(run.result().summary());
            case CSV -> TermTable.writeAll(run.result(), out);
            case JSON -> out.write(Json.document(FitJson.of(run)));
          }
        });
  }

  private void write(FitResult result, List<Path> inputs) {
    Outputs files = new Outputs();
    if (model != null) {
      files.add(OutputFile.checked(model, inputs), out -> out.write(result.model().toJson()));
    }
    if (path != null) {
      files.add(OutputFile.checked(path, inputs), out -> PathFile.write(result, out));
    }
    if (report != null) {
      files.add(OutputFile.checked(report, inputs), out -> out.write(result.report().html()));
    }
    files.write();
  }

  private Host.Run fit(ProgressBar bar) {
    Plugins plugins = engine.plugins();
    Onsager onsager = engine.onsager(plugins);
    Optional<Host.Cluster> cluster = engine.host().cluster();
    if (cluster.isEmpty()) {
      DataFile file = DataFile.of(data).withProgress(bar.stage("Reading", "Fitting"));
      return new Host.Run(fit(onsager.fit(file), bar), Map.of());
    }
    // Before the cluster starts.
    settings.given().forEach(option -> FitKind.DISTRIBUTED.require(option, Message.of()));
    // As it was typed, since a Path would mangle an address.
    String location = command.positionalParameters().get(0).stringValues().get(0);
    return cluster.get().run(location, plugins, table -> fit(onsager.fit(table), bar));
  }

  private FitResult fit(Fitting fitting, ProgressBar bar) {
    AtomicBoolean tuned = new AtomicBoolean();
    double digits = Math.log(number(Options.TOLERANCE, Control.DEFAULT.tolerance()));
    fitting.control(
        Control.DEFAULT.withListener(
            (iteration, coefficients, residual) -> {
              // A single solve gains its digits at a roughly even pace.
              if (!tuned.get()) {
                bar.show("Solving", "", Math.log(residual) / digits);
              }
              return true;
            }));
    for (var option : settings.given()) {
      settings
          .words(option)
          .forEach(words -> fitting.set(option.key(), words.toArray(String[]::new)));
    }
    if (settings.text(Options.FILTER).isEmpty()) {
      return fitting
          .wholePath(path != null || report != null)
          .onProgress(fits -> tuned.set(true))
          .onShareDone(bar.stage("Tuning", "Finishing"))
          .run();
    }
    double last = number(Options.ITERATIONS, Double.NaN);
    return fitting
        .onShareDone(bar.stage("Computing the kernel", "Fitting"))
        .onProgress(stage -> bar.show("Iterating", ", step " + stage, stage / last))
        .run();
  }

  private double number(org.onsager.app.io.Option<?> setting, double usual) {
    return Numbers.parse(settings.text(setting).orElse("")).orElse(usual);
  }
}
