package org.onsager.app.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.onsager.core.InvalidInputException;

/**
 * Somewhere that output may go. A file appears whole or not at all, and never replaces an input. A
 * link is kept, and what it names is written. A pipe, a device or an open descriptor such as
 * /dev/stdout is written as it stands. Text is UTF-8.
 */
public final class OutputFile {
  /** As many as Linux follows. */
  private static final int MAX_LINKS = 40;

  private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/\\d+(/task/\\d+)?/fd");

  private final Path path;
  private final Path target;
  private final boolean replaceable;

  /** Writes the file's text. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer writer) throws IOException;
  }

  /** Writes the file's bytes. */
  interface Bytes {
    void writeTo(OutputStream stream) throws IOException;
  }

  private OutputFile(Path path, Path target) {
    this.path = path;
    this.target = target;
    replaceable = !isDescriptor(target) && (Files.isRegularFile(target) || !Files.exists(target));
  }

  /** Checks now that the file can be written, so that no work is lost to a mistyped path. */
  public static OutputFile checked(Path path, List<Path> inputs) {
    if (Files.isDirectory(path)) {
      throw refusal(path, "it is a folder. Name a file");
    }
    try {
      for (Path input : inputs) {
        if (Files.isRegularFile(path) && Files.exists(input) && Files.isSameFile(path, input)) {
          throw refusal(path, "that would replace the input " + input + ". Choose another name");
        }
      }
      OutputFile file = new OutputFile(path, followLinks(path));
      file.requireWritable();
      return file;
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }

  private void requireWritable() throws IOException {
    if (!Files.isDirectory(folder())) {
      throw refusal(path, "the folder " + folder() + " does not exist");
    }
    if (isDescriptor(target)) {
      // One that the caller did not open may be the JVM's own, for reading a JAR.
      if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)
          || !Files.getPosixFilePermissions(target, LinkOption.NOFOLLOW_LINKS)
              .contains(PosixFilePermission.OWNER_WRITE)) {
        throw refusal(path, "that descriptor is not open for writing");
      }
      return;
    }
    try {
      target.getFileSystem().provider().checkAccess(target, AccessMode.WRITE);
    } catch (NoSuchFileException e) {
      // A new file needs only its folder.
    }
    if (replaceable && !Files.isWritable(folder())) {
      throw refusal(path, "permission denied in the folder " + folder());
    }
  }

  /**
   * The absolute path that a chain of links ends at, which need not exist. A descriptor ends the
   * chain: the file behind it is the caller's, who may be appending to it.
   */
  public static Path followLinks(Path path) throws IOException {
    Path current = path.toAbsolutePath();
    for (int links = 0; links <= MAX_LINKS; links++) {
      Path folder = current.getParent();
      if (folder == null || !Files.isDirectory(folder)) {
        return current;
      }
      current = folder.toRealPath().resolve(current.getFileName());
      if (isDescriptor(current) || !Files.isSymbolicLink(current)) {
        return current;
      }
      current = current.resolveSibling(Files.readSymbolicLink(current));
    }
    throw refusal(path, "its symbolic links form a loop");
  }

  private static boolean isDescriptor(Path path) {
    return DESCRIPTORS.matcher(String.valueOf(path.getParent())).matches();
  }

  /** Checks the file of each flag, and that no two flags name the same one. */
  public static void checkAll(Map<String, Path> outputs, List<Path> inputs) {
    Map<Path, String> flags = new HashMap<>();
    outputs.forEach(
        (flag, path) -> {
          String earlier = flags.put(checked(path, inputs).target, flag);
          if (earlier != null) {
            throw InvalidInputException.of(
                "Both %s and %s name %s. Give each a file of its own.", earlier, flag, path);
          }
        });
  }

  private static InvalidInputException refusal(Path path, String reason) {
    return InvalidInputException.of("Cannot write %s: %s.", path, reason);
  }

  /** Writes this file alone. {@link Outputs} writes several together. */
  public void write(Content content) {
    new Outputs().add(this, content).write();
  }

  public void writeBytes(byte[] bytes) {
    new Outputs().addBytes(this, bytes).write();
  }

  /** The path as the user gave it. */
  Path path() {
    return path;
  }

  Path target() {
    return target;
  }

  Path folder() {
    return Objects.requireNonNull(target.getParent());
  }

  /** Whether this is an ordinary file, or will be one, so that a rename can put it in place. */
  boolean isReplaceable() {
    return replaceable;
  }

  /** Writes to what is not replaceable, after whatever it holds. */
  void send(Bytes content) throws IOException {
    // Opened again, a standard stream would have a position of its own, and be written over.
    if (isOwnDescriptor("1") || isOwnDescriptor("2")) {
      content.writeTo(
          new FileOutputStream(isOwnDescriptor("1") ? FileDescriptor.out : FileDescriptor.err));
      return;
    }
    try (OutputStream stream = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
      content.writeTo(stream);
    }
  }

  private boolean isOwnDescriptor(String number) throws IOException {
    return isDescriptor(target)
        && target.endsWith(number)
        && (target.startsWith("/dev") || target.startsWith(Path.of("/proc/self").toRealPath()));
  }
}
