package org.onsager.app.bridge;

import com.google.common.base.Throwables;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.onsager.app.Fitting;
import org.onsager.app.Sweep;

/** Long work on a thread of its own, so that the caller can heed Ctrl-C and stop it. */
public final class Job {
  private final FutureTask<Object> task;

  private Job(Callable<Object> work) {
    this.task = new FutureTask<>(work);
    Thread thread = new Thread(task, "onsager-job");
    thread.setDaemon(true);
    thread.start();
  }

  public static Job run(Fitting fitting) {
    return new Job(fitting::run);
  }

  public static Job run(Sweep<?> sweep) {
    return new Job(sweep::run);
  }

  /** The result, or empty if it is not ready in time. It throws what the work threw. */
  public Optional<Object> await(long milliseconds) throws InterruptedException, ExecutionException {
    try {
      return Optional.of(task.get(milliseconds, TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw e;
    }
  }

  public void cancel() {
    task.cancel(true);
  }
}
