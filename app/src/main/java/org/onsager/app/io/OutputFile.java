package org.onsager.app.io;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.onsager.core.InvalidInputException;

/** A file that appears whole or not at all, and never replaces an input. Text is UTF-8. */
public final class OutputFile {
  private final Path path;

  /** Writes the file's text. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer writer) throws IOException;
  }

  private OutputFile(Path path) {
    this.path = path;
  }

  /** Checks now that the file can be written, so that no work is lost to a mistyped path. */
  public static OutputFile checked(Path path, List<Path> inputs) {
    if (Files.isDirectory(path)) {
      throw refusal(path, "it is a folder. Name a file");
    }
    try {
      for (Path input : inputs) {
        if (Files.exists(path) && Files.exists(input) && Files.isSameFile(path, input)) {
          throw refusal(path, "that would replace the input " + input + ". Choose another name");
        }
      }
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
    Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      throw refusal(path, "the folder " + folder + " does not exist");
    }
    if (!Files.isWritable(Files.exists(path) ? path : folder)) {
      throw refusal(path, "permission denied");
    }
    return new OutputFile(path);
  }

  /** Checks the file of each flag, and that no two flags name the same one. */
  public static void checkAll(Map<String, Path> outputs, List<Path> inputs) {
    Map<Path, String> flags = new HashMap<>();
    outputs.forEach(
        (flag, path) -> {
          String earlier = flags.put(checked(path, inputs).realPath(), flag);
          if (earlier != null) {
            throw new InvalidInputException(
                "Both "
                    + earlier
                    + " and "
                    + flag
                    + " name "
                    + path
                    + ". Give each a file of its own.");
          }
        });
  }

  private Path realPath() {
    Path absolute = path.toAbsolutePath();
    try {
      return Files.isRegularFile(path)
          ? path.toRealPath()
          : Objects.requireNonNull(absolute.getParent())
              .toRealPath()
              .resolve(absolute.getFileName());
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }

  private static InvalidInputException refusal(Path path, String reason) {
    return new InvalidInputException("Cannot write " + path + ": " + reason + ".");
  }

  private interface Bytes {
    void writeTo(OutputStream stream) throws IOException;
  }

  public void write(Content content) {
    save(
        stream -> {
          Writer writer =
              new BufferedWriter(
                  new OutputStreamWriter(stream, StandardCharsets.UTF_8.newEncoder()));
          content.writeTo(writer);
          writer.flush();
        });
  }

  public void writeBytes(byte[] bytes) {
    save(stream -> stream.write(bytes));
  }

  private void save(Bytes content) {
    try {
      if (Files.exists(path) && !Files.isRegularFile(path)) {
        // A pipe or a device cannot be replaced by renaming.
        try (OutputStream stream = Files.newOutputStream(path)) {
          content.writeTo(stream);
        }
      } else {
        replace(Files.exists(path) ? path.toRealPath() : path, content);
      }
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.writing(path, Objects.requireNonNull(e.getCause()));
    }
  }

  private static void replace(Path target, Bytes content) throws IOException {
    Path draft = target.resolveSibling(".onsager-" + UUID.randomUUID() + ".tmp");
    draft.toFile().deleteOnExit();
    try {
      try (OutputStream stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
        content.writeTo(stream);
      }
      if (Files.exists(target)
          && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
