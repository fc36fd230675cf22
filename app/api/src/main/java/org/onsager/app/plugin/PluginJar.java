package org.onsager.app.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebraProvider;
import org.onsager.core.plugin.Provider;

/**
 * What a JAR says about itself, read without running any of it.
 *
 * @param providers the classes that it registers, in module-info.class or in META-INF/services
 * @param classPath the files that its manifest names as dependencies
 */
record PluginJar(Path path, List<String> providers, List<Path> classPath) {
  private static final List<String> SERVICES =
      List.of(
          Provider.class.getName(),
          LinearAlgebraProvider.class.getName(),
          DataReader.class.getName());

  static PluginJar read(Path path) {
    try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
      Set<String> providers = new LinkedHashSet<>(provided(jar));
      for (String service : SERVICES) {
        providers.addAll(listed(jar, service));
      }
      return new PluginJar(path, List.copyOf(providers), classPath(path, jar.getManifest()));
    } catch (InvalidModuleDescriptorException e) {
      throw new InvalidInputException(
          Message.format(
              "Skipped %s: its module-info.class is damaged or for a newer Java than %s (%s)."
                  + " Compile it with --release 17.",
              path, Runtime.version().feature(), String.valueOf(e.getMessage())),
          e);
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidInputException(
          "Skipped %s: it is not a readable JAR (%s). Replace or remove it."
              .formatted(path, e.getMessage()),
          e);
    }
  }

  private static List<String> provided(JarFile jar) throws IOException {
    JarEntry entry = jar.getJarEntry("module-info.class");
    if (entry == null) {
      return List.of();
    }
    try (InputStream bytes = jar.getInputStream(entry)) {
      return ModuleDescriptor.read(bytes).provides().stream()
          .filter(provides -> SERVICES.contains(provides.service()))
          .flatMap(provides -> provides.providers().stream())
          .sorted()
          .toList();
    }
  }

  private static List<String> listed(JarFile jar, String service) throws IOException {
    JarEntry entry = jar.getJarEntry("META-INF/services/" + service);
    if (entry == null) {
      return List.of();
    }
    try (InputStream bytes = jar.getInputStream(entry)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.replaceFirst("#.*", "").strip())
          .filter(line -> !line.isEmpty())
          .toList();
    }
  }

  private static List<Path> classPath(Path path, @Nullable Manifest manifest) {
    String entries =
        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    if (entries == null) {
      return List.of();
    }
    URI base = path.toUri();
    return Arrays.stream(entries.strip().split(" +", -1))
        .map(base::resolve)
        .filter(uri -> "file".equals(uri.getScheme()))
        .map(Path::of)
        .filter(Files::isRegularFile)
        .toList();
  }
}
