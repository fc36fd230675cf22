package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds every module to its listing in {@code released/}. Today's listings are written to {@code
 * target/current/}, from where a release copies them.
 */
class ReleasedApiTest {
  private static final Path RELEASED = Path.of("released");

  @Test
  void nothingReleasedIsRemovedOrChanged() throws IOException {
    Path current = Files.createDirectories(Path.of("target", "current"));
    List<String> breaks = new ArrayList<>();
    for (ModuleDescriptor module : Exports.modules()) {
      String file = module.name() + ".txt";
      Files.write(current.resolve(file), Listing.of(module, Signatures::own).text());
      // A module that is newer than the release has promised nothing yet.
      if (Files.exists(RELEASED.resolve(file))) {
        Listing released = Listing.parse(Files.readAllLines(RELEASED.resolve(file)));
        breaks.addAll(released.breaksIn(Listing.of(module, Signatures::all)));
      }
    }
    assertThat(breaks)
        .withFailMessage(
            "Programs written against the release would break. Keep the old form, deprecated if it"
                + " misleads, and give a new method of an interface a default.%n%s",
            String.join(System.lineSeparator(), breaks))
        .isEmpty();
  }

  @Test
  void everyReleasedModuleIsCompared() throws IOException {
    try (Stream<Path> files = Files.list(RELEASED)) {
      assertThat(files.map(file -> file.getFileName().toString().replace(".txt", "")))
          .filteredOn(name -> Exports.WITH_SPARK || !name.equals(Exports.SPARK))
          .contains("org.onsager.core", "org.onsager.app")
          .isSubsetOf(Exports.modules().stream().map(ModuleDescriptor::name).toList());
    }
  }
}
