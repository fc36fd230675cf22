package org.onsager.spark;

import java.io.Serializable;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;

/**
 * What an executor says of one task. Failures come back as data, since running a task again would
 * not mend them.
 */
sealed interface Reply extends Serializable {
  record Done(int index, Serializable result) implements Reply {}

  /** The task needs a matrix file that only the driver can read. */
  record Wants(String path) implements Reply {}

  record Failed(RuntimeException failure) implements Reply {
    /**
     * Keeps the kinds that decide the exit code, and no class that only a plugin's loader knows.
     */
    static Failed of(Throwable thrown) {
      String message = String.valueOf(thrown.getMessage());
      if (thrown instanceof InvalidInputException fault) {
        return new Failed(new InvalidInputException(fault.message()));
      }
      if (thrown instanceof NoAnswerException) {
        return new Failed(new NoAnswerException(message));
      }
      RuntimeException failure =
          Plugins.blame(thrown)
              .<RuntimeException>map(InvalidInputException::new)
              .orElseGet(() -> new IllegalStateException("On an executor: " + thrown));
      failure.setStackTrace(thrown.getStackTrace());
      return new Failed(failure);
    }
  }
}
