package org.onsager.accelerator;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.onsager.core.concurrent.Cancellation;

/** Numbered tasks, which any thread that runs the batch claims in ever shorter ascending runs. */
final class Batch implements Runnable {
  /** A helper's last run is short, and sleeping through it would cost more than it takes. */
  private static final int SPINS = 2000;

  private final int count;
  private final int threads;
  private final IntConsumer task;
  private final AtomicInteger claimed = new AtomicInteger();
  private final AtomicInteger running = new AtomicInteger();

  /** No task from this one on is started: the count, or the first task known to have failed. */
  private volatile int end;

  private @Nullable Throwable failure;

  private final Thread caller = Thread.currentThread();

  /** The other threads now at work on this batch. */
  private final List<Thread> helpers = new ArrayList<>();

  Batch(int count, int threads, IntConsumer task) {
    this.count = count;
    this.threads = threads;
    this.task = task;
    this.end = count;
  }

  @Override
  public void run() {
    boolean helping = !Thread.currentThread().equals(caller);
    running.incrementAndGet();
    if (helping) {
      enter();
    }
    for (int from = claimed.get(); from < end; from = claimed.get()) {
      int to = from + Math.max(1, (count - from) / threads / 8);
      if (claimed.compareAndSet(from, to)) {
        run(from, to);
      }
    }
    if (helping) {
      leave();
    }
    if (running.decrementAndGet() == 0) {
      synchronized (this) {
        notifyAll();
      }
    }
  }

  private synchronized void enter() {
    helpers.add(Thread.currentThread());
  }

  /** An interrupt that was meant for this batch must not reach the helper's next. */
  private synchronized void leave() {
    helpers.remove(Thread.currentThread());
    var unused = Thread.interrupted();
  }

  private void run(int from, int to) {
    int index = from;
    try {
      for (; index < to && index < end; index++) {
        Cancellation.check();
        task.accept(index);
      }
    } catch (Throwable thrown) {
      fail(index, thrown);
    }
  }

  private synchronized void fail(int index, Throwable thrown) {
    if (index < end) {
      end = index;
      failure = thrown;
    }
  }

  /** After {@link #run}: waits for the other threads, and rethrows the first failure as it is. */
  void finish() {
    for (int spin = 0; spin < SPINS && running.get() > 0; spin++) {
      Thread.onSpinWait();
    }
    Throwable thrown = awaitFailure();
    if (thrown != null) {
      Batch.<RuntimeException>rethrow(thrown);
    }
  }

  /** Even after an interrupt it waits, since tasks still write to the caller's arrays. */
  private synchronized @Nullable Throwable awaitFailure() {
    boolean interrupted = false;
    while (running.get() > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        fail(-1, Cancellation.interrupted());
        helpers.forEach(Thread::interrupt);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return failure;
  }

  @SuppressWarnings("unchecked") // The cast is erased, so any throwable passes unwrapped.
  private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
