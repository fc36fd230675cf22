package org.onsager.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onsager.benchmarks.contest.Attempt;
import org.onsager.benchmarks.contest.Entrant;
import org.onsager.benchmarks.contest.Harness;
import org.onsager.benchmarks.contest.Result;
import org.onsager.benchmarks.data.Checkout;
import org.onsager.benchmarks.process.Program;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.plugin.Range;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs tasks, and prints a table of every program and then one of each task's best peer. */
final class Comparison {
  @Mixin private Options options = new Options();

  @Option(
      names = "--cap",
      paramLabel = "SECONDS",
      description = "The longest that a peer may take on a task. Default: 10 to 240, by peer.")
  private Optional<Double> cap = Optional.empty();

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Where pumadyn8nh.csv is. Default: ../shared/data, from the repository.")
  private Path data = Checkout.resolve("../shared/data");

  private final Map<Program, Double> idleBytes = new HashMap<>();

  /** Without an environment Onsager runs alone. The exit status is 1 if any program failed. */
  int run(Optional<Path> environment, List<String> names) throws InterruptedException {
    options.validate();
    if (!cap.map(Range.POSITIVE::contains).orElse(true)) {
      throw new InvalidInputException("--cap must be positive.");
    }
    Map<String, Tasks.Task> tasks =
        new Tasks(options, environment.orElse(Path.of("")), data).byName();
    for (String name : names) {
      if (!tasks.containsKey(name)) {
        throw new InvalidInputException(Names.unknown("task", name, tasks.keySet()));
      }
    }
    tasks.keySet().removeIf(name -> !names.isEmpty() && !names.contains(name));
    Markdown.header(
        "Task | Program | Seconds | Ratio | Accuracy | Accurate | Peak MB | Added ÷ matrix | Heap ÷"
            + " matrix | Tolerance");
    List<Standing> standings = new ArrayList<>();
    int status = 0;
    for (Map.Entry<String, Tasks.Task> task : tasks.entrySet()) {
      String name = Markdown.code(task.getKey());
      try {
        Optional<Contest> contest = task.getValue().prepare();
        if (contest.isPresent()) {
          standings.add(hold(name, contest.get(), environment.isPresent()));
        } else {
          Markdown.row(name, "skipped: its data are absent (see --data)");
        }
      } catch (IOException e) {
        // One failure should not cost the rest of a long run.
        Markdown.row(name, "failed");
        System.err.println(e);
        status = 1;
      }
    }
    if (environment.isPresent()) {
      summarize(standings);
    }
    return status;
  }

  private Standing hold(String task, Contest contest, boolean withPeers)
      throws IOException, InterruptedException {
    try (Harness harness = new Harness(contest.inputs(), options.seed, options.repeat)) {
      Result onsager = harness.measure(contest.onsager());
      List<Result> peers = new ArrayList<>();
      for (Entrant peer : withPeers ? contest.peers() : List.<Entrant>of()) {
        peers.add(harness.measure(cap.map(peer::cappedAt).orElse(peer)));
      }
      Standing standing = new Standing(task, onsager, peers, contest.target());
      double matrix = contest.inputs().denseBytes().orElse(Double.NaN);
      print(
          task,
          onsager,
          "",
          standing.isAccurate().map(Markdown::verdict).orElse("needs a peer"),
          harness,
          matrix);
      for (Result peer : peers) {
        print(task, peer, ratio(standing, peer), accuracyOfPeer(peer), harness, matrix);
      }
      return standing;
    }
  }

  /** The matrix's size in bytes is NaN, and its multiples blank, unless the fit is dense. */
  private void print(
      String task, Result result, String ratio, String accurate, Harness harness, double matrix)
      throws IOException, InterruptedException {
    Entrant entrant = result.entrant();
    if (!idleBytes.containsKey(entrant.program())) {
      idleBytes.put(entrant.program(), harness.idleBytes(entrant.program()));
    }
    double idle = idleBytes.get(entrant.program());
    Markdown.row(
        task,
        entrant.name(),
        Markdown.seconds(result.best()),
        ratio,
        Markdown.accuracy(result.best(), entrant.rule()),
        accurate,
        Markdown.peak(result),
        result
            .footprint()
            .map(peak -> Markdown.ratio((peak.resident() - idle) / matrix))
            .orElse(""),
        result.footprint().map(peak -> Markdown.ratio(peak.heap() / matrix)).orElse(""),
        tolerances(result));
  }

  private static String tolerances(Result result) {
    String others =
        result.others().stream()
            .map(
                other ->
                    tolerance(other)
                        + ": "
                        + (other.finished()
                            ? Markdown.accuracy(other, result.entrant().rule())
                            : "stopped"))
            .collect(Collectors.joining("; "));
    return tolerance(result.best()) + (others.isEmpty() ? "" : " (" + others + ")");
  }

  private static String tolerance(Attempt attempt) {
    return attempt.decade().isPresent() ? "1e" + attempt.decade().getAsInt() : "";
  }

  private static String accuracyOfPeer(Result peer) {
    if (!peer.best().finished()) {
      return "stopped";
    }
    return peer.entrant().rule().relative() ? "sets the bar" : Markdown.verdict(peer.passes());
  }

  private static String ratio(Standing standing, Result peer) {
    if (!standing.onsager().best().finished()) {
      return "";
    }
    return (peer.needsLonger() ? "over " : "") + Markdown.ratio(standing.ratio(peer));
  }

  private static void summarize(List<Standing> standings) {
    Markdown.header(
        "Task | Best peer | Peer accurate | Peer, s | Onsager, s | Ratio | Target | Met | Peer, MB"
            + " | Onsager, MB");
    for (Standing standing : standings) {
      Result rival = standing.rival().orElseThrow();
      Markdown.row(
          standing.task(),
          rival.entrant().name(),
          accuracyOfPeer(rival),
          Markdown.seconds(rival.best()),
          Markdown.seconds(standing.onsager().best()),
          ratio(standing, rival),
          Markdown.number(standing.target().orElse(Double.NaN)),
          standing.meetsTarget(rival),
          Markdown.peak(rival),
          Markdown.peak(standing.onsager()));
    }
  }
}
