package org.onsager.app.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.onsager.core.InvalidInputException;
import org.onsager.core.concurrent.Cancellation;

/** Words a failure of the file system for a user. */
public final class FileErrors {
  private FileErrors() {}

  /** An interrupt closes a channel, which is no fault of the file, and is thrown as what it is. */
  public static InvalidInputException reading(Path path, IOException cause) {
    Cancellation.check();
    return new InvalidInputException("Cannot read " + path + ": " + reason(cause) + ".", cause);
  }

  public static InvalidInputException writing(Path path, IOException cause) {
    Cancellation.check();
    return new InvalidInputException("Cannot write " + path + ": " + reason(cause) + ".", cause);
  }

  /**
   * Whether a write failed because the pipe's reader has gone. Java says so only in the words of
   * the locale, so those are learnt by breaking a pipe.
   */
  public static boolean isBrokenPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      } catch (IOException broken) {
        return reason(broken).equals(reason(failure));
      }
    } catch (IOException e) {
      // With no pipe to compare, the failure is reported like any other.
    }
    return false;
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof EOFException) {
      return "it is cut short";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, "input or output failed");
  }
}
