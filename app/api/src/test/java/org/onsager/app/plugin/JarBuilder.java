package org.onsager.app.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.onsager.core.plugin.Provider;
import org.onsager.scorer.Scorer;

/** Compiles sources with the JDK's compiler, and packs chosen classes into JARs. */
public final class JarBuilder {
  public static final String SERVICES = "META-INF/services/" + Provider.class.getName();

  private final Map<String, byte[]> entries = new TreeMap<>();

  /** A penalty scale·x²/2 and its provider. The statement runs in the provider's constructor. */
  public static String penalty(
      String header, String type, String name, String scale, String statement) {
    return """
    %1$s
    import org.onsager.core.function.*;
    import org.onsager.core.plugin.*;
    public class %2$s extends Provider<Regularizer> {
      public %2$s() { super(Regularizer.KIND, "%3$s", "A test"); %5$s }
      public Regularizer create(Parameters parameters, Context context) {
        return new SmoothRegularizer() {
          public double value(double x) { return first(x) * x / 2; }
          public double first(double x) { return second(x) * x; }
          public double second(double x) { return %4$s; }
          public Spec spec() { return Spec.of("%3$s"); }
        };
      }
    }
    """
        .formatted(header, type, name, scale, statement);
  }

  public static JarBuilder compile(Path scratch, String... sources) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "build");
    Path classes = folder.resolve("classes");
    String core =
        Stream.of(Provider.class, org.ojalgo.OjAlgoUtils.class, Nullable.class, Scorer.class)
            .map(JarBuilder::location)
            .collect(Collectors.joining(File.pathSeparator));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                classes.toString(),
                sources[0].startsWith("module") ? "-p" : "-cp",
                core));
    for (String source : sources) {
      Matcher type = Pattern.compile("(?:public|final) class (\\w+)").matcher(source);
      arguments.add(
          Files.writeString(
                  folder.resolve((type.find() ? type.group(1) : "module-info") + ".java"), source)
              .toString());
    }
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int code =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(code).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    JarBuilder builder = new JarBuilder();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        builder.entries.put(
            classes.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
    }
    return builder;
  }

  private static String location(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A new builder with the entries whose names start with one of these. */
  public JarBuilder only(String... prefixes) {
    JarBuilder part = new JarBuilder();
    entries.forEach(
        (name, bytes) -> {
          if (Arrays.stream(prefixes).anyMatch(name::startsWith)) {
            part.entries.put(name, bytes.clone());
          }
        });
    return part;
  }

  public JarBuilder with(String entry, String text) {
    entries.put(entry, text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  /** The classes of these providers, registered in META-INF/services. */
  public JarBuilder plain(String... providers) {
    return only(providers).with(SERVICES, "# Providers\r\n" + String.join(" # one\r\n", providers));
  }

  /** Raises the major version of every class. */
  public JarBuilder fromTheFuture() {
    entries.forEach(
        (name, bytes) -> {
          if (name.endsWith(".class")) {
            bytes[7] = 120;
          }
        });
    return this;
  }

  public Path write(Path jar) throws IOException {
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return jar.toRealPath();
  }
}
