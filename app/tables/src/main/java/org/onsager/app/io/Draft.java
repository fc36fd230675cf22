package org.onsager.app.io;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A hidden file beside its target, which it replaces by a rename. It is locked for as long as it is
 * open. The system drops the lock when the process dies, and so tells an abandoned draft from one
 * in use, also across containers, where a process number would not.
 */
final class Draft {
  private static final Pattern NAME = Pattern.compile("\\.onsager-[0-9a-f-]{36,}\\.tmp");

  /** Closing any channel to a file drops the process's lock, so it must not try its own drafts. */
  private static final String OWN =
      ".onsager-"
          + HexFormat.of().toHexDigits(ProcessHandle.current().pid())
          + HexFormat.of()
              .toHexDigits(
                  ProcessHandle.current()
                      .info()
                      .startInstant()
                      .orElse(Instant.EPOCH)
                      .toEpochMilli())
          + "-";

  private final Path target;
  private final Path path;
  private final FileChannel channel;

  private Draft(Path target) throws IOException {
    this.target = target;
    path =
        target.resolveSibling(
            OWN + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp");
    channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    path.toFile().deleteOnExit();
  }

  /** An empty draft of a file whose path is absolute, and is no link. */
  static Draft of(Path target) throws IOException {
    while (true) {
      Draft draft = new Draft(target);
      // Until it is locked, another run may take it for abandoned.
      if (draft.lock() && Files.exists(draft.path)) {
        return draft;
      }
      draft.close();
    }
  }

  private boolean lock() {
    try {
      return channel.tryLock() != null;
    } catch (IOException e) {
      // Where there are no locks, no other run can get one to clear it.
      return true;
    }
  }

  /** Writes the bytes through to the disk, under the permissions of the file that they replace. */
  void fill(OutputFile.Bytes content) throws IOException {
    if (Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
    }
    content.writeTo(Channels.newOutputStream(channel));
    channel.force(true);
  }

  void replaceTarget() throws IOException {
    Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Deletes the draft, unless it has become the target. */
  void close() {
    try (channel) {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      // The next run clears it.
    }
  }

  /** Deletes the drafts that killed runs left in a folder. */
  static void clearAbandoned(Path folder) {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, Draft::isAnothersDraft)) {
      drafts.forEach(Draft::deleteUnlessLocked);
    } catch (IOException | DirectoryIteratorException e) {
      // A folder that cannot be listed may still take the file.
    }
  }

  private static boolean isAnothersDraft(Path file) {
    String name = Objects.toString(file.getFileName());
    return NAME.matcher(name).matches()
        && !name.startsWith(OWN)
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }

  private static void deleteUnlessLocked(Path draft) {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.READ)) {
      if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
        Files.delete(draft);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is another user's, or someone else is clearing it.
    }
  }
}
