package org.onsager.spark;

import java.util.Objects;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;

/** Spark's failures in one sentence. Its own messages hold the executors' stack traces. */
final class SparkFailures {
  private SparkFailures() {}

  /** A job that Spark gave up on has no answer. */
  static NoAnswerException explained(Throwable failure) {
    NoAnswerException explained = NoAnswerException.of("The Spark job failed: %s", cause(failure));
    explained.addSuppressed(failure);
    return explained;
  }

  /** A table that cannot be read is bad input. */
  static InvalidInputException unusable(String location, Throwable failure) {
    return new InvalidInputException("Cannot use " + location + ": " + cause(failure), failure);
  }

  /** The first line of the innermost cause. */
  static String cause(Throwable failure) {
    Throwable innermost = failure;
    while (innermost.getCause() != null) {
      innermost = innermost.getCause();
    }
    return Objects.requireNonNullElse(innermost.getMessage(), innermost.toString())
        .lines()
        .findFirst()
        .orElse("");
  }
}
