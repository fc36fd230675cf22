package org.onsager.core.concurrent;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * How work ends when its thread is interrupted: with a {@link CancellationException}, and with the
 * interrupt status still set.
 */
public final class Cancellation {
  private Cancellation() {}

  /** A wait for something, such as a {@link Future}'s result. */
  @FunctionalInterface
  public interface Wait<T> {
    /** Blocks until it is there. */
    T get() throws InterruptedException, ExecutionException;
  }

  /** Throws if this thread has been interrupted. Every long loop calls it. */
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** Waits, and throws whatever the awaited task threw. */
  public static <T> T await(Wait<T> wait) {
    try {
      return wait.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /**
   * Runs work that cannot look for an interrupt, such as a call into LAPACK, on a thread of its
   * own. An interrupt ends the wait for it, and leaves it to finish unheard, so it must write to
   * nothing that it shares.
   */
  public static <T> T detached(Supplier<T> work) {
    return detached(work, abandoned -> {});
  }

  /** The same for native code, which the JVM's exit waits for: OpenBLAS frees its buffers then. */
  public static <T> T detachedNative(Supplier<T> work) {
    return detached(work, Cancellation::joinAtExit);
  }

  private static <T> T detached(Supplier<T> work, Consumer<Thread> ifAbandoned) {
    check();
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new Thread(task, "onsager-factorisation");
    thread.setDaemon(true);
    thread.start();
    try {
      return await(task::get);
    } catch (CancellationException e) {
      ifAbandoned.accept(thread);
      throw e;
    }
  }

  private static void joinAtExit(Thread thread) {
    try {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () ->
                      await(
                          () -> {
                            thread.join();
                            return thread;
                          })));
    } catch (IllegalStateException exiting) {
      // The exit has begun, and can no longer be held up.
    }
  }

  /** The exception with which interrupted work ends. */
  public static CancellationException interrupted() {
    return new CancellationException("The work was cancelled: its thread was interrupted.");
  }
}
