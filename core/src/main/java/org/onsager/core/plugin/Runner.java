package org.onsager.core.plugin;

import java.io.Serializable;
import java.util.List;

/**
 * Carries out independent tasks, on threads or on other machines. It does not know what they do.
 */
public interface Runner {
  /**
   * Runs every task and waits for them all. If a task or the receiver throws, the rest are
   * abandoned and the exception is passed on.
   *
   * @param context for tasks that run in this process; another process builds its own
   */
  <R extends Serializable> void run(
      List<? extends Task<R>> tasks, Context context, Receiver<R> receiver);

  /** Plain data, such as specifications, numbers and a seed, which alone decide the result. */
  interface Task<R extends Serializable> extends Serializable {
    /** Does the work. It should give up soon if its thread is interrupted. */
    R run(Context context);

    /** The most heap that the work takes, so that not too many tasks run at once. */
    default double bytes() {
      return 0;
    }
  }

  /** Is handed each result as it is finished, on the thread that called {@link #run}. */
  @FunctionalInterface
  interface Receiver<R> {
    /** Takes the result of the task at that position in the list. */
    void accept(int index, R result);
  }
}
