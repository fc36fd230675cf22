package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;

/** Runs the trials of many points at once, through the context's {@link Runner}. */
public final class Batches {
  private Batches() {}

  /**
   * The listeners are called on the thread that started the run, and throwing from one abandons it.
   *
   * @param finished takes a batch's position as soon as it is complete, and its results in the
   *     trials' order, however they arrived
   * @param progress hears what share of all the trials is complete
   */
  public static <R extends Serializable> void run(
      List<List<Runner.Task<R>>> batches,
      Context context,
      BiConsumer<Integer, List<R>> finished,
      DoubleConsumer progress) {
    List<Runner.Task<R>> trials = batches.stream().flatMap(List::stream).toList();
    List<Integer> owners = new ArrayList<>();
    for (int k = 0; k < batches.size(); k++) {
      owners.addAll(Collections.nCopies(batches.get(k).size(), k));
    }
    Map<Integer, Map<Integer, R>> pending = new HashMap<>();
    AtomicInteger done = new AtomicInteger();
    Runner.Receiver<R> receiver =
        (position, result) -> {
          int owner = owners.get(position);
          Map<Integer, R> results = pending.computeIfAbsent(owner, key -> new TreeMap<>());
          results.put(position, result);
          progress.accept((double) done.incrementAndGet() / trials.size());
          if (results.size() == batches.get(owner).size()) {
            pending.remove(owner);
            finished.accept(owner, List.copyOf(results.values()));
          }
        };
    context.runner().run(trials, context, receiver);
  }
}
