package org.onsager.accelerator;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.concurrent.Cancellation;

/**
 * Shares tasks between the calling thread and a pool of daemon helpers, which end when idle. The
 * caller never waits for a helper that has not started, so calls may nest and overlap.
 */
final class Workers {
  static final Workers SERIAL = new Workers(1);

  private final int threads;
  private final @Nullable ThreadPoolExecutor helpers;

  Workers(int threads) {
    if (threads < 1) {
      throw InvalidInputException.of("The number of threads must be 1 or more, not %s.", threads);
    }
    this.threads = threads;
    this.helpers = threads == 1 ? null : pool(threads - 1);
  }

  private static ThreadPoolExecutor pool(int size) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            size, size, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Workers::daemon);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "onsager-algebra");
    thread.setDaemon(true);
    return thread;
  }

  int threads() {
    return threads;
  }

  /**
   * Runs every task. If some fail, throws what the first of them threw, as a plain loop would. An
   * interrupt of the caller is passed on to its helpers.
   */
  void forEach(int count, IntConsumer task) {
    if (helpers == null || count <= 1) {
      for (int i = 0; i < count; i++) {
        Cancellation.check();
        task.accept(i);
      }
      return;
    }
    Batch batch = new Batch(count, threads, task);
    int invited = Math.min(threads, count) - 1;
    for (int k = 0; k < invited; k++) {
      helpers.execute(batch);
    }
    batch.run();
    for (int k = 0; k < invited; k++) {
      helpers.remove(batch);
    }
    batch.finish();
  }
}
