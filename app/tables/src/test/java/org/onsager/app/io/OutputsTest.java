package org.onsager.app.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.core.InvalidInputException;

/** No way of writing loses what was there. */
@EnabledOnOs(OS.LINUX)
class OutputsTest {
  @TempDir Path folder;

  /** Writes each file's name to it. With "wait" first, it stops midway until its input ends. */
  static final class Program {
    public static void main(String[] names) {
      Outputs outputs = new Outputs();
      boolean waits = names[0].equals("wait");
      for (String name : List.of(names).subList(waits ? 1 : 0, names.length)) {
        outputs.add(
            file(Path.of(name)),
            out -> {
              out.write(name + "\n");
              if (waits) {
                System.out.println();
                System.in.readAllBytes();
              }
            });
      }
      outputs.write();
    }

    static OutputFile file(Path path) {
      return OutputFile.checked(path, List.of());
    }
  }

  /** Starts a shell script, in which "$@" runs the program. */
  private Process shell(String script) throws IOException {
    return new ProcessBuilder(
            "bash",
            "-ec",
            script,
            "bash",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Program.class.getName())
        .directory(folder.toFile())
        .redirectError(Redirect.DISCARD)
        .start();
  }

  private OutputFile file(String name) {
    return Program.file(folder.resolve(name));
  }

  private List<String> names() {
    return Stream.of(folder.toFile().list()).sorted().toList();
  }

  @Test
  void descriptorsAndPipesAreWrittenAsTheyStand() throws Exception {
    Process process =
        shell(
            """
            for log in out err three four; do echo before >$log; done
            mkfifo fifo
            cat fifo >piped &
            "$@" /dev/stdout /dev/stderr /dev/fd/3 /proc/self/fd/4 fifo >>out 2>>err 3>>three 4>>four
            wait
            { echo before; "$@" /dev/fd/1; echo after; } >shared
            if "$@" /dev/fd/3 3<three; then exit 1; fi
            """);
    assertThat(process.waitFor()).isZero();
    assertThat(folder.resolve("out")).hasContent("before\n/dev/stdout");
    assertThat(folder.resolve("err")).content().startsWith("before\n").endsWith("/dev/stderr\n");
    assertThat(folder.resolve("three")).hasContent("before\n/dev/fd/3");
    assertThat(folder.resolve("four")).hasContent("before\n/proc/self/fd/4");
    assertThat(folder.resolve("piped")).hasContent("fifo");
    assertThat(folder.resolve("shared")).hasContent("before\n/dev/fd/1\nafter");
  }

  @Test
  void aFailedWriteLeavesEveryFileAsItWas() throws IOException {
    Files.writeString(folder.resolve("old"), "before");
    Outputs outputs =
        new Outputs()
            .add(file("old"), out -> out.write("after"))
            .add(file("new"), out -> out.write("after"))
            .add(Program.file(Path.of("/dev/full")), out -> out.write("after"));
    assertThatThrownBy(outputs::write)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("/dev/full");
    assertThat(names()).containsExactly("old");
    assertThat(folder.resolve("old")).hasContent("before");
  }

  @Test
  void aFailedRenameUndoesTheEarlierOnes() throws IOException {
    Files.writeString(folder.resolve("old"), "before");
    Outputs outputs =
        new Outputs()
            .add(file("old"), out -> out.write("after"))
            .add(file("new"), out -> out.write("after"))
            .add(file("taken"), out -> Files.createDirectory(folder.resolve("taken")));
    assertThatThrownBy(outputs::write)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("taken");
    assertThat(names()).containsExactly("old", "taken");
    assertThat(folder.resolve("old")).hasContent("before");
  }

  @Test
  void aDraftIsClearedOnlyOnceItsRunIsDead() throws Exception {
    Process other = shell("exec \"$@\" wait slow");
    try {
      assertThat(other.getInputStream().read()).isEqualTo('\n');
      file("quick").write(out -> out.write("1"));
      assertThat(names()).hasSize(2).anyMatch(name -> name.endsWith(".tmp"));
    } finally {
      // The process's own method would also end its input.
      other.toHandle().destroyForcibly();
      other.waitFor();
    }
    assertThat(names()).hasSize(2).doesNotContain("slow");
    file("quick").write(out -> out.write("2"));
    assertThat(names()).containsExactly("quick");
  }

  @Test
  void oneProcessLeavesItsOwnDraftsAlone() {
    file("outer")
        .write(
            out -> {
              file("inner").write(inner -> inner.write("1"));
              out.write("2");
            });
    assertThat(names()).containsExactly("inner", "outer");
  }

  @Test
  void aLinkIsKeptAndWhatItNamesIsWritten() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    file("link").write(out -> out.write("first"));
    assertThat(folder.resolve("real")).hasContent("first");

    Files.setPosixFilePermissions(link, PosixFilePermissions.fromString("rw-r-----"));
    file("link").write(out -> out.write("second"));
    assertThat(link).isSymbolicLink().hasContent("second");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(link)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aPlaceThatCannotBeWrittenIsRefusedBeforeAnyWork() throws IOException {
    Files.createSymbolicLink(folder.resolve("astray"), Path.of("gone/real"));
    Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));
    assertThatThrownBy(() -> file("astray")).hasMessageContaining("gone does not exist");
    assertThatThrownBy(() -> file("loop")).hasMessageContaining("form a loop");
    assertThatThrownBy(() -> file("n".repeat(300))).isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(
            () ->
                OutputFile.checkAll(
                    Map.of("a", folder.resolve("link"), "b", folder.resolve("real")), List.of()))
        .hasMessageStartingWith("Both");
  }

  @Test
  void anInterruptedThreadCanStillSave() {
    Thread.currentThread().interrupt();
    try {
      file("saved").write(out -> out.write("1"));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(folder.resolve("saved")).hasContent("1");
  }

  @Test
  void aBrokenPipeIsToldFromAFullDisk() throws Exception {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      assertThatThrownBy(() -> sink.write(ByteBuffer.allocate(1)))
          .matches(failure -> FileErrors.isBrokenPipe((IOException) failure));
    }
    assertThatThrownBy(() -> Files.writeString(Path.of("/dev/full"), "1"))
        .matches(failure -> !FileErrors.isBrokenPipe((IOException) failure));
  }
}
