package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every Java block of the manual compiles, and every link has a target. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)# ]*)(?:#([^)]+))?\\)");

  private static final Pattern PLUGIN =
      Pattern.compile("(?m)^```java\\R([^`]*?^public (?:final class|record) (\\w+)[^`]*)^```");

  @TempDir Path classes;

  @Test
  void everySampleCompiles() throws IOException {
    List<Samples.Sample> samples = new ArrayList<>(Samples.in(ROOT.resolve("docs")));
    samples.addAll(Samples.of("README.md", Files.readString(ROOT.resolve("README.md"))));
    assertThat(samples).hasSizeGreaterThan(10);
    assertThat(Samples.errors(samples, classes)).isEmpty();
  }

  /**
   * .ci/plugin checks the example project's classes, so a page may only leave lines of them out.
   */
  @Test
  void thePluginsShownAreThoseOfTheExampleProject() throws IOException {
    Path sources = ROOT.resolve("examples/plugin/src/main/java/com/example/plugin");
    String pages =
        Files.readString(ROOT.resolve("docs/extending/plugins.md"))
            + Files.readString(ROOT.resolve("docs/extending/plugin-kinds.md"));
    List<MatchResult> shown = PLUGIN.matcher(pages).results().toList();
    assertThat(shown).hasSizeGreaterThan(3);
    for (MatchResult block : shown) {
      assertThat(Files.readAllLines(sources.resolve(block.group(2) + ".java")))
          .containsSubsequence(block.group(1).lines().toList());
    }
  }

  @Tag("slow")
  @Test
  void everySampleRuns() throws Exception {
    assertThat(new Scratch(classes).run(Samples.in(ROOT.resolve("docs")))).hasSizeGreaterThan(8);
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    String readme = Files.readString(ROOT.resolve("README.md"));
    assertThat(Scratch.files(ROOT.resolve("docs")).filter(ManualTest::isPage))
        .allSatisfy(page -> assertThat(readme).contains("(" + ROOT.relativize(page) + ")"));
  }

  private static boolean isPage(Path file) {
    String name = ROOT.relativize(file).toString();
    return name.endsWith(".md") && !name.matches("(.*/)?(target|released|build|peers|\\.\\w+)/.*");
  }

  @Test
  void everyLinkFindsItsPageAndHeading() throws IOException {
    try (Stream<Path> pages = Files.walk(ROOT, 3).filter(ManualTest::isPage)) {
      for (Path page : pages.toList()) {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          assertThat(target).as("%s in %s", link.group(), page).exists();
          if (link.group(2) != null) {
            assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
          }
        }
      }
    }
  }

  private static Stream<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceAll("^#+ |[^\\p{L}\\p{N} -]", "")
                    .replace(' ', '-')
                    .toLowerCase(Locale.ROOT));
  }

  @Test
  void faultIsReportedAtItsLine() throws IOException {
    assertThat(
            Samples.errors(
                Samples.of("page.md", "Text\n```java\nonsager.theory();\nonsager.guess();\n```\n"),
                classes))
        .singleElement()
        .asString()
        .startsWith("page.md:4:");
  }
}
