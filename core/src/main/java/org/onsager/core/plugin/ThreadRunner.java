package org.onsager.core.plugin;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.concurrent.Cancellation;

/**
 * Starts tasks in order, as many at once as the threads and the heap allow. Each has a serial back
 * end, unless it has to run alone.
 */
public final class ThreadRunner implements Runner {
  private final int threads;

  private record Finished<R>(int index, R result) {}

  /** Runs at most so many tasks at once, which must be 1 or more. */
  public ThreadRunner(int threads) {
    if (threads < 1) {
      throw InvalidInputException.of("The number of threads must be 1 or more, not %s.", threads);
    }
    this.threads = threads;
  }

  @Override
  public <R extends Serializable> void run(
      List<? extends Task<R>> tasks, Context context, Receiver<R> receiver) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, ThreadRunner::daemon);
    try {
      schedule(
          List.<Task<R>>copyOf(tasks), context, receiver, new ExecutorCompletionService<>(pool));
    } finally {
      pool.shutdownNow();
    }
  }

  private <R extends Serializable> void schedule(
      List<Task<R>> tasks,
      Context context,
      Receiver<R> receiver,
      CompletionService<Finished<R>> service) {
    Context serial = context.serial();
    int started = 0;
    double held = 0;
    for (int finished = 0; finished < tasks.size(); finished++) {
      while (started < tasks.size()
          && started - finished < threads
          && (started == finished || Memory.fits(held + tasks.get(started).bytes()))) {
        int index = started++;
        Task<R> task = tasks.get(index);
        held += task.bytes();
        boolean alone =
            index == finished
                && (started == tasks.size() || !Memory.fits(held + tasks.get(started).bytes()));
        var unused =
            service.submit(() -> new Finished<>(index, task.run(alone ? context : serial)));
      }
      Finished<R> next = Cancellation.await(() -> service.take().get());
      held -= tasks.get(next.index()).bytes();
      receiver.accept(next.index(), next.result());
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "onsager-task");
    thread.setDaemon(true);
    return thread;
  }
}
