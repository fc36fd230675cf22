package org.onsager.benchmarks.contest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.onsager.benchmarks.data.Doubles;
import org.onsager.benchmarks.data.Inputs;
import org.onsager.benchmarks.process.Program;
import org.onsager.benchmarks.process.Usage;
import org.onsager.benchmarks.process.Workshop;
import org.onsager.benchmarks.program.Assignment;

/** Runs entrants on one task's inputs, each in a process of its own, and judges their answers. */
public final class Harness implements AutoCloseable {
  /** Time to write the answer, so that a stopped run has truly exceeded its cap. */
  private static final double GRACE_SECONDS = 2;

  private final Workshop workshop = new Workshop();
  private final long seed;
  private final double repeatSeconds;

  /** A timing is repeated until so many seconds have passed. */
  public Harness(Inputs inputs, long seed, double repeatSeconds) throws IOException {
    this.seed = seed;
    this.repeatSeconds = repeatSeconds;
    inputs.writeTo(workshop.folder());
  }

  /** Time and memory. The memory is always that of a process that runs the method once. */
  public Result measure(Entrant entrant) throws IOException, InterruptedException {
    boolean java = entrant.program().isJava();
    if (java && entrant.decade().isEmpty()) {
      Attempt timed = time(entrant);
      return new Result(entrant, timed, List.of(), leanFootprint(entrant, timed));
    }
    List<Attempt> attempts = singleRuns(entrant);
    Attempt single = attempts.get(attempts.size() - 1);
    double worthRepeating = repeatSeconds * (java ? Assignment.WARM_UP_ALLOWANCE : 1);
    Attempt best =
        single.finished() && single.seconds() < worthRepeating
            ? time(entrant, single.decade())
            : single;
    return new Result(
        entrant,
        best,
        attempts.subList(0, attempts.size() - 1),
        java ? leanFootprint(entrant, best) : single.footprint());
  }

  /** The time alone. */
  public Attempt time(Entrant entrant) throws IOException, InterruptedException {
    return time(entrant, entrant.decade());
  }

  private Attempt time(Entrant entrant, OptionalInt decade)
      throws IOException, InterruptedException {
    return attempt(entrant, entrant.program().command(), decade, repeatSeconds, entrant.cap());
  }

  /** The resident bytes of a program that has loaded its libraries and no data. */
  public double idleBytes(Program program) throws IOException, InterruptedException {
    return workshop
        .run(Stream.concat(program.leanCommand().stream(), Stream.of("idle")).toList())
        .peakBytes();
  }

  private List<Attempt> singleRuns(Entrant entrant) throws IOException, InterruptedException {
    List<String> command = entrant.program().command();
    return entrant.decade().isEmpty()
        ? List.of(attempt(entrant, command, OptionalInt.empty(), 0, entrant.cap()))
        : ToleranceSearch.run(
            (decade, cap) -> attempt(entrant, command, OptionalInt.of(decade), 0, cap),
            entrant.rule(),
            entrant.decade().getAsInt(),
            entrant.cap());
  }

  private Optional<Footprint> leanFootprint(Entrant entrant, Attempt timed)
      throws IOException, InterruptedException {
    return timed.finished()
        ? attempt(entrant, entrant.program().leanCommand(), timed.decade(), 0, entrant.cap())
            .footprint()
        : Optional.empty();
  }

  private Attempt attempt(
      Entrant entrant, List<String> command, OptionalInt decade, double seconds, double cap)
      throws IOException, InterruptedException {
    Stream<String> arguments =
        Stream.of(
            entrant.method(),
            workshop.folder().toString(),
            "1e" + decade.orElse(0),
            Double.toString(seconds),
            Long.toString(seed));
    Optional<Usage> usage =
        workshop.run(
            Stream.concat(command.stream(), arguments).toList(),
            cap + (Assignment.WARM_UP_ALLOWANCE + 1) * seconds + GRACE_SECONDS);
    if (usage.isEmpty()) {
      return Attempt.stopped(decade, cap);
    }
    Path file = workshop.folder().resolve("answer");
    double[] answer = Doubles.read(file);
    Files.delete(file);
    double measure =
        entrant.rule().measure().applyAsDouble(Arrays.copyOfRange(answer, 2, answer.length));
    return new Attempt(
        decade,
        answer[0],
        OptionalDouble.of(measure),
        Optional.of(new Footprint(usage.get().peakBytes(), answer[1])));
  }

  @Override
  public void close() throws IOException {
    workshop.close();
  }
}
