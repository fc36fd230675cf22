package org.onsager.algorithms.pooled;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.plugin.Spec;

/**
 * Runs several solvers side by side so that they share their passes: once every one is waiting for
 * an answer, the calling thread makes a single pass for all of them.
 */
public record Lockstep(Shards shards, Spec loss, double[] centres) {

  /** A solver's query, or with none, word that it has ended. */
  private record Turn(
      int solver, Optional<LossPass.Query> query, CompletableFuture<double[]> answer) {}

  /**
   * Work on the rows outside one fold.
   *
   * @param heldOut that fold, or −1
   * @param weight that of the other rows
   */
  public record Job(int heldOut, double weight, Consumer<EmpiricalRisk> work) {}

  /** Does all the jobs, and throws what the first to fail threw. */
  public void run(List<Job> jobs) {
    BlockingQueue<Turn> turns = new LinkedBlockingQueue<>();
    ExecutorService threads = Executors.newFixedThreadPool(jobs.size());
    try {
      IntStream.range(0, jobs.size())
          .forEach(k -> threads.execute(() -> work(k, jobs.get(k), turns)));
      for (int active = jobs.size(); active > 0; ) {
        active = serve(active, turns);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void work(int solver, Job job, BlockingQueue<Turn> turns) {
    CompletableFuture<double[]> end = new CompletableFuture<>();
    try {
      job.work()
          .accept(
              new PassRisk(
                  job.heldOut(), job.weight(), centres.length, query -> ask(solver, query, turns)));
      end.complete(new double[0]);
    } catch (RuntimeException | Error e) {
      end.completeExceptionally(e);
    }
    turns.add(new Turn(solver, Optional.empty(), end));
  }

  private static double[] ask(int solver, LossPass.Query query, BlockingQueue<Turn> turns) {
    Turn turn = new Turn(solver, Optional.of(query), new CompletableFuture<>());
    turns.add(turn);
    return Cancellation.await(turn.answer()::get);
  }

  /** Waits for a turn of each solver, answers the queries, and says how many there were. */
  private int serve(int active, BlockingQueue<Turn> turns) {
    List<Turn> asking = new ArrayList<>();
    for (int k = 0; k < active; k++) {
      Turn turn = Cancellation.await(turns::take);
      if (turn.query().isPresent()) {
        asking.add(turn);
      } else {
        Cancellation.await(turn.answer()::get);
      }
    }
    if (!asking.isEmpty()) {
      asking.sort(Comparator.comparingInt(Turn::solver));
      Map<Integer, double[]> answers =
          shards.summarize(
              new LossPass(
                  loss, centres, asking.stream().map(turn -> turn.query().orElseThrow()).toList()));
      for (int k = 0; k < asking.size(); k++) {
        asking.get(k).answer().complete(Objects.requireNonNull(answers.get(k)));
      }
    }
    return asking.size();
  }
}
