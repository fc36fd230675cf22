package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.onsager.core.plugin.Provider;

/** Compiles one source file, and packs it into JARs that register some of its providers. */
record PluginJars(Path classes) {
  static PluginJars compile(Path scratch, String resource) throws IOException {
    Path source = scratch.resolve(resource + ".java");
    try (var text = PluginJars.class.getResourceAsStream("/plugins/" + resource + ".java.txt")) {
      Files.copy(text, source);
    }
    Path classes = scratch.resolve("classes");
    String path = System.getProperty("java.class.path");
    run("javac", "-proc:none", "-cp", path, "-d", classes.toString(), source.toString());
    return new PluginJars(classes);
  }

  Path write(Path jar, List<String> providers) throws IOException {
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.write(services.resolve(Provider.class.getName()), providers);
    run("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");
    return jar.toRealPath();
  }

  private static void run(String tool, String... arguments) {
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments))
        .as("%s", messages)
        .isZero();
  }
}
