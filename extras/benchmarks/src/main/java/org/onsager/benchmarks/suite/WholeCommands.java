package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.onsager.benchmarks.data.Checkout;
import org.onsager.benchmarks.data.Csv;
import org.onsager.benchmarks.process.Program;
import org.onsager.benchmarks.process.Usage;
import org.onsager.benchmarks.process.Workshop;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Times processes from start to exit: the launcher's, and Python's for the same job. */
@Command(
    name = "command",
    description = "Times whole commands through the launcher, beside Python.")
public final class WholeCommands implements Callable<Integer> {
  private static final int CSV_BYTES = 200_000_000;
  private static final int MAX_RUNS = 20;

  @Parameters(paramLabel = "ENVIRONMENT", description = "The conda folder of the peers.")
  private Path environment = Path.of("");

  @Mixin private Options options = new Options();

  @Override
  public Integer call() throws IOException, InterruptedException {
    options.validate();
    Options.requireEnvironment(environment);
    try (Workshop workshop = new Workshop()) {
      String small = Checkout.resolve("examples/data/diabetes.csv").toString();
      String report = workshop.folder().resolve("report.html").toString();
      Path large = workshop.folder().resolve("large.csv");
      Csv.generate(large, options.size(CSV_BYTES), options.seed);
      Markdown.header("Command | Onsager, s | Peak MB | Peer | Peer, s | Peak MB | Ratio");
      print("`--version`", time(workshop, onsager("--version")));
      print("`--help`", time(workshop, onsager("--help")));
      Usage lassoCv = time(workshop, python("fit", small));
      print(
          "Tuned `fit` of diabetes.csv",
          time(workshop, onsager("fit", small, "--target", "y")),
          "LassoCV",
          lassoCv);
      print(
          "The same with `--report`",
          time(workshop, onsager("fit", small, "--target", "y", "--report", report)),
          "LassoCV, no report",
          lassoCv);
      // No command only reads. At this λ every coefficient is zero, so the fit is the least there
      // can be.
      print(
          "Reading a " + Markdown.megabytes((double) Files.size(large)) + " MB CSV, and a null fit",
          time(workshop, onsager("fit", large.toString(), "--target", "y", "--lambda", "1000")),
          "pandas.read_csv",
          time(workshop, python("read", large.toString())));
    }
    return 0;
  }

  private static List<String> onsager(String... arguments) {
    return Stream.concat(Stream.of(Checkout.resolve("onsager").toString()), Stream.of(arguments))
        .toList();
  }

  private List<String> python(String... arguments) {
    return Stream.concat(
            Program.script(environment, "python", "whole_command.py").command().stream(),
            Stream.of(arguments))
        .toList();
  }

  /** The quickest run. An untimed one comes first, to build the launcher and fill the caches. */
  private Usage time(Workshop workshop, List<String> command)
      throws IOException, InterruptedException {
    workshop.run(command);
    List<Usage> runs = new ArrayList<>();
    do {
      runs.add(workshop.run(command));
    } while (runs.size() < MAX_RUNS
        && runs.stream().mapToDouble(Usage::seconds).sum() < options.repeat);
    return Collections.min(runs, Comparator.comparingDouble(Usage::seconds));
  }

  private static void print(String name, Usage ours) {
    Markdown.row(name, cells(ours), "", "", "", "");
  }

  private static void print(String name, Usage ours, String peerName, Usage peer) {
    Markdown.row(
        name, cells(ours), peerName, cells(peer), Markdown.ratio(peer.seconds() / ours.seconds()));
  }

  private static String cells(Usage usage) {
    return Markdown.number(usage.seconds()) + " | " + Markdown.megabytes(usage.peakBytes());
  }
}
