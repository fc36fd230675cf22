package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles every Java block of the manual. The classes of a page see each other. Any other block is
 * the body of a method, whose one free variable is {@code onsager}. Only exported packages are
 * imported, all at once, so a name that two of them share fails too.
 */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(?:(?:public|final|abstract) )*(?:class|record|interface|enum) (\\w+)");
  private static final Pattern MODULE = Pattern.compile("(?m)^(?:open )?module ");
  private static final Pattern HEADING = Pattern.compile("(?m)^(?:import|package) .*;");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)# ]*)(?:#([^)]+))?\\)");
  private static final String IMPORTS = imports();

  /** The pages whose samples must show their own. */
  private static final List<String> WITH_IMPORTS = List.of("java.md", "plugins.md");

  @TempDir Path classes;

  private static String imports() {
    Stream<String> exported =
        Arrays.stream(CLASS_PATH.split(File.pathSeparator, -1))
            .map(Path::of)
            .filter(
                path ->
                    Files.exists(path.resolve("module-info.class"))
                        || String.valueOf(path.getFileName()).startsWith("onsager-"))
            .flatMap(path -> ModuleFinder.of(path).findAll().stream())
            .flatMap(module -> module.descriptor().exports().stream())
            .filter(exports -> !exports.isQualified())
            .map(exports -> exports.source() + ".*");
    Stream<String> others =
        Stream.of(
            "java.io.*",
            "java.nio.file.*",
            "java.sql.*",
            "java.util.*",
            "java.util.stream.*",
            "org.onsager.core.teacher.Observable", // and not java.util.Observable
            "com.google.inject.AbstractModule",
            "com.google.inject.Provides",
            "org.junit.jupiter.api.Test");
    return Stream.concat(exported, others)
        .map(name -> "import " + name + ";")
        .collect(Collectors.joining());
  }

  @Test
  void everySampleCompiles() throws IOException {
    List<Sample> samples = new ArrayList<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList()) {
        // Spark and the scorer are not on this class path; .ci/spark and .ci/archive compile their
        // pages.
        if (page.toString().endsWith(".md")
            && !page.endsWith("spark.md")
            && !page.endsWith("serving.md")) {
          samples.addAll(samples(String.valueOf(page.getFileName()), Files.readString(page)));
        }
      }
    }
    assertThat(samples).hasSizeGreaterThan(10);
    assertThat(errors(samples)).isEmpty();
  }

  @Test
  void everyLinkFindsItsPageAndHeading() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs")).filter(Files::isRegularFile)) {
      for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList()) {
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
            errors(samples("page.md", "Text\n```java\nonsager.theory();\nonsager.guess();\n```\n")))
        .singleElement()
        .asString()
        .startsWith("page.md:4:");
  }

  private static List<Sample> samples(String page, String text) {
    return BLOCK
        .matcher(text)
        .results()
        .map(
            block ->
                sample(
                    page, (int) text.substring(0, block.start(1)).lines().count(), block.group(1)))
        .toList();
  }

  /** Everything that is added stays on the first line, so that the lines keep their numbers. */
  private static Sample sample(String page, int linesAbove, String code) {
    if (MODULE.matcher(code).find()) {
      return new Sample("module-info", page, linesAbove, code);
    }
    String head =
        "package page_"
            + page.replaceAll("\\W", "_")
            + ";"
            + (WITH_IMPORTS.contains(page) ? "" : IMPORTS)
            + HEADING
                .matcher(code)
                .results()
                .map(line -> line.group())
                .filter(line -> line.startsWith("import"))
                .collect(Collectors.joining());
    String body = HEADING.matcher(code).replaceAll("");
    Matcher type = TYPE.matcher(body);
    String name = "Line" + linesAbove;
    return type.find()
        ? new Sample(type.group(1), page, linesAbove, head + body)
        : new Sample(
            name,
            page,
            linesAbove,
            head
                + "class "
                + name
                + " { org.onsager.app.Onsager onsager; void run() throws Exception {"
                + body
                + "}}");
  }

  private List<String> errors(List<Sample> samples) throws IOException {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    Map<Boolean, List<Sample>> byKind =
        samples.stream()
            .collect(
                Collectors.partitioningBy(
                    sample -> sample.isNameCompatible("module-info", JavaFileObject.Kind.SOURCE)));
    task(byKind.get(false), found).call();
    // A module declaration names classes that the page need not show, so only its syntax counts.
    for (Sample declaration : byKind.get(true)) {
      task(List.of(declaration), found).parse();
    }
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(
            each ->
                (each.getSource() instanceof Sample sample
                        ? sample.page + ":" + (sample.linesAbove + each.getLineNumber()) + ": "
                        : "")
                    + each.getMessage(Locale.ROOT))
        .toList();
  }

  private JavacTask task(List<Sample> samples, DiagnosticCollector<JavaFileObject> found) {
    List<String> options =
        List.of("-proc:none", "-classpath", CLASS_PATH, "-d", classes.toString());
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, samples);
  }

  private static final class Sample extends SimpleJavaFileObject {
    final String page;
    final int linesAbove;
    private final String source;

    Sample(String name, String page, int linesAbove, String source) {
      super(URI.create("sample:///" + page + "/" + name + ".java"), JavaFileObject.Kind.SOURCE);
      this.page = page;
      this.linesAbove = linesAbove;
      this.source = source;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return source;
    }
  }
}
