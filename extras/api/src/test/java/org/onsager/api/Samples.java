package org.onsager.api;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles the Java blocks of a manual. The classes of a page see each other. Any other block is
 * the body of a class's run(), whose one free variable is {@code onsager}. Only exported packages
 * are imported, all at once, so a name that two of them share fails too.
 */
final class Samples {
  static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(?:(?:public|final|abstract) )*(?:class|record|interface|enum) (\\w+)");
  private static final Pattern MODULE = Pattern.compile("(?m)^(?:open )?module ");
  private static final Pattern HEADING = Pattern.compile("(?m)^(?:import|package) .*;");
  private static final String IMPORTS = imports();

  /** The pages whose samples must show their own. */
  private static final List<String> WITH_IMPORTS = List.of("java.md", "plugins.md", "serving.md");

  private Samples() {}

  private static String imports() {
    Stream<String> exported =
        Exports.modules().stream()
            .flatMap(module -> Exports.packages(module).stream())
            .map(name -> name + ".*");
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

  /** Those of a folder's pages. Spark is not on this class path, so .ci/spark compiles its page. */
  static List<Sample> in(Path folder) throws IOException {
    List<Sample> samples = new ArrayList<>();
    try (Stream<Path> pages = Files.walk(folder)) {
      for (Path page : pages.sorted().toList()) {
        if (page.toString().endsWith(".md") && !page.endsWith("spark.md")) {
          samples.addAll(of(String.valueOf(page.getFileName()), Files.readString(page)));
        }
      }
    }
    return samples;
  }

  static List<Sample> of(String page, String text) {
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
                + "public class "
                + name
                + " { public org.onsager.app.Onsager onsager; public void run() throws Exception {"
                + body
                + "}}");
  }

  static List<String> errors(List<Sample> samples, Path classes) throws IOException {
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    Map<Boolean, List<Sample>> byKind =
        samples.stream()
            .collect(
                Collectors.partitioningBy(
                    sample -> sample.isNameCompatible("module-info", JavaFileObject.Kind.SOURCE)));
    task(byKind.get(false), found, classes).call();
    // A module declaration names classes that the page need not show, so only its syntax counts.
    for (Sample declaration : byKind.get(true)) {
      task(List.of(declaration), found, classes).parse();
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

  private static JavacTask task(
      List<Sample> samples, DiagnosticCollector<JavaFileObject> found, Path classes) {
    List<String> options =
        List.of("-proc:none", "-classpath", CLASS_PATH, "-d", classes.toString());
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, samples);
  }

  static final class Sample extends SimpleJavaFileObject {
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
