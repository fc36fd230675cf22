package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Onsager;
import org.onsager.app.io.Json;
import org.onsager.app.io.RowWriter;
import org.onsager.app.report.Summary;
import org.onsager.app.result.Comparison;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.scorer.json.JsonObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager compare}. */
@Command(
    name = "compare",
    description = "Test the difference between two saved models on the same labelled rows.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class CompareCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file written by fit --model.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path first;

  @Parameters(index = "1", paramLabel = "OTHER", description = "A model of the same target.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path second;

  @Parameters(
      index = "2",
      paramLabel = "DATA",
      description = "Labelled rows that neither was fitted to.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path data;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "loss, mse, mae, deviance, misclassification, brier, auc or concordance (default: the"
              + " models' own, or one that suits both).")
  @Nullable String metric;

  @Mixin SettingFlags settings = SettingFlags.reading();
  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Optional<Metric> asked =
        Optional.ofNullable(metric).map(name -> Names.choice("metric", name, Metric.values()));
    Onsager onsager = engine.onsager();
    Comparison found;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      found =
          onsager
              .load(first)
              .compare(
                  onsager.load(second),
                  settings.file(data).withProgress(bar.stage("Reading", "Scoring")),
                  asked,
                  Optional.empty());
    }
    terminal.print(
        out -> {
          switch (output.formatOr(Format.TABLE)) {
            case TABLE -> out.write(text(found));
            case CSV -> {
              RowWriter rows =
                  Format.CSV.rows(
                      out,
                      List.of(
                          "metric", "rows", "first", "second", "difference", "standardError", "p"));
              rows.write(
                  List.of(
                      found.metric().toString(),
                      found.rows(),
                      found.values().get(0),
                      found.values().get(1),
                      found.difference(),
                      found.standardError(),
                      found.p()));
              rows.finish();
            }
            case JSON ->
                out.write(
                    Json.document(
                        new JsonObject()
                            .with("metric", found.metric())
                            .with("rows", found.rows())
                            .with("values", found.values())
                            .with("difference", found.difference())
                            .with("standardError", found.standardError())
                            .with("p", found.p())));
          }
        });
    output.tell(terminal, found.notices());
  }

  private String text(Comparison found) {
    boolean firstWins = found.difference() > 0 == found.metric().ranks();
    Map<String, String> lines = new LinkedHashMap<>();
    lines.put(
        "Metric",
        found.metric()
            + " on "
            + found.rows()
            + " rows; "
            + (found.metric().ranks() ? "higher" : "lower")
            + " is better");
    lines.put("First", Numbers.rounded(found.values().get(0), 6) + " for " + first.getFileName());
    lines.put("Second", Numbers.rounded(found.values().get(1), 6) + " for " + second.getFileName());
    lines.put(
        "Difference",
        Numbers.rounded(found.difference(), 4)
            + " (paired standard error "
            + Numbers.rounded(found.standardError(), 2)
            + ", p = "
            + Numbers.rounded(found.p(), 2)
            + ")");
    return (found.p() < 0.05
            ? "The " + (firstWins ? "first" : "second") + " model is better, at the 5% level."
            : "These rows do not show which model is better, at the 5% level.")
        + "\n\n"
        + Summary.lines(lines);
  }
}
