package org.onsager.app.io;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;

/**
 * The files of one command, which appear all or none. Each is written to a {@link Draft} and
 * synced, and only then are they renamed. What goes to a pipe or a device cannot be taken back, and
 * is sent between the two steps.
 */
public final class Outputs {
  private final Map<OutputFile, OutputFile.Bytes> contents = new LinkedHashMap<>();

  /** Adds a file of UTF-8 text, which is asked for when all are written. */
  public Outputs add(OutputFile file, OutputFile.Content content) {
    contents.put(
        file,
        stream -> {
          Writer writer =
              new BufferedWriter(
                  new OutputStreamWriter(stream, StandardCharsets.UTF_8.newEncoder()));
          content.writeTo(writer);
          writer.flush();
        });
    return this;
  }

  public Outputs addBytes(OutputFile file, byte[] bytes) {
    contents.put(file, stream -> stream.write(bytes));
    return this;
  }

  /** Writes every file, or throws and leaves each as it was. */
  public void write() {
    List<OutputFile> files = contents.keySet().stream().filter(OutputFile::isReplaceable).toList();
    List<Path> folders = files.stream().map(OutputFile::folder).distinct().toList();
    // A channel would refuse a program that saves its work because it was interrupted.
    boolean interrupted = Thread.interrupted();
    List<Replacement> replacements = new ArrayList<>();
    try {
      folders.forEach(Draft::clearAbandoned);
      for (OutputFile file : files) {
        Replacement replacement = new Replacement(file);
        replacements.add(replacement);
        boolean last = replacements.size() == files.size();
        attempt(file, () -> replacement.prepare(Objects.requireNonNull(contents.get(file)), !last));
      }
      contents.forEach(
          (file, content) -> {
            if (!file.isReplaceable()) {
              attempt(file, () -> file.send(content));
            }
          });
      commit(replacements);
      folders.forEach(Outputs::sync);
    } finally {
      replacements.forEach(Replacement::close);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void commit(List<Replacement> replacements) {
    for (int k = 0; k < replacements.size(); k++) {
      try {
        attempt(replacements.get(k).file, replacements.get(k)::commit);
      } catch (InvalidInputException e) {
        replacements.subList(0, k).forEach(done -> attempt(done.file, done::undo));
        throw e;
      }
    }
  }

  /** Makes the renames last. */
  private static void sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (IOException e) {
      // Not every system can sync a folder, and the files themselves are on the disk.
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void attempt(OutputFile file, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw FileErrors.writing(file.path(), e);
    } catch (UncheckedIOException e) {
      throw FileErrors.writing(file.path(), Objects.requireNonNull(e.getCause()));
    }
  }

  /** A file's new bytes and, if a later file's rename could still fail, its old ones. */
  private static final class Replacement {
    private final OutputFile file;
    private @Nullable Draft fresh;
    private byte @Nullable [] old;

    Replacement(OutputFile file) {
      this.file = file;
    }

    void prepare(OutputFile.Bytes content, boolean keepOld) throws IOException {
      fresh = Draft.of(file.target());
      fresh.fill(content);
      if (keepOld && Files.exists(file.target())) {
        old = Files.readAllBytes(file.target());
      }
    }

    void commit() throws IOException {
      Objects.requireNonNull(fresh).replaceTarget();
    }

    void undo() throws IOException {
      if (old == null) {
        Files.delete(file.target());
      } else {
        file.writeBytes(old);
      }
    }

    void close() {
      if (fresh != null) {
        fresh.close();
      }
    }
  }
}
