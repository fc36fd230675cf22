package org.onsager.app.plugin;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebraProvider;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;

/** Gathers providers JAR by JAR, so that a fault costs only the JAR or the provider that has it. */
final class Discovery {
  private static final String LIBRARIES = "lib";

  final List<Provider<?>> providers;
  final List<LinearAlgebraProvider> algebras = new ArrayList<>();
  final List<DataReader> readers = new ArrayList<>();
  final Set<String> problems = new LinkedHashSet<>();
  private final Set<Path> visited = new HashSet<>();

  Discovery(Catalogue builtIn) {
    providers = new ArrayList<>(builtIn.providers());
  }

  /** A place that the caller named, and so must exist. */
  void addNamed(Path place) {
    // The empty path is the working folder, and is what an unset shell variable expands to.
    if (place.toString().isBlank() || !Files.exists(place)) {
      throw InvalidInputException.of(
          "Cannot load plugins from '%s': there is no such JAR or folder.", place);
    }
    addExpectingPlugins(place);
  }

  /** The entries of a path list. An empty one does not stand for the working folder. */
  void addList(String variable, String list) {
    for (String entry : list.split(File.pathSeparator, -1)) {
      if (entry.isBlank()) {
        continue;
      }
      if (new File(entry).exists()) {
        addExpectingPlugins(Path.of(entry));
      } else {
        problems.add(
            "Skipped '" + entry + "' in " + variable + ": there is no such JAR or folder.");
      }
    }
  }

  private void addExpectingPlugins(Path place) {
    int known = problems.size();
    if (!add(place) && problems.size() == known) {
      problems.add(
          Message.format(
                  "Found no plugin in %s. A JAR registers its %s classes in module-info.java or in"
                      + " META-INF/services.",
                  place, Provider.class.getName())
              .toString());
    }
  }

  /** Returns whether anything there registers a provider. */
  boolean add(Path place) {
    Path absolute = place.toAbsolutePath();
    if (!Files.isDirectory(absolute)) {
      return addTogether(List.of(absolute), List.of());
    }
    boolean found = addFolder(absolute);
    for (Path inner : entries(absolute)) {
      if (Files.isDirectory(inner) && !inner.endsWith(LIBRARIES)) {
        found |= addFolder(inner);
      }
    }
    return found;
  }

  private boolean addFolder(Path folder) {
    Path libraries = folder.resolve(LIBRARIES);
    return addTogether(jars(folder), Files.isDirectory(libraries) ? jars(libraries) : List.of());
  }

  private List<Path> jars(Path folder) {
    return entries(folder).stream()
        .filter(
            file ->
                file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")
                    && !Files.isDirectory(file))
        .toList();
  }

  /** Hidden entries are left out, such as the ._name.jar files that macOS puts in archives. */
  private List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      problems.add("Skipped " + folder + ": the folder cannot be read.");
      return List.of();
    }
  }

  private boolean addTogether(List<Path> files, List<Path> libraries) {
    List<PluginJar> jars = read(files);
    List<Path> neighbours =
        Stream.concat(jars.stream(), read(libraries).stream()).map(PluginJar::path).toList();
    List<PluginJar> plugins = jars.stream().filter(jar -> !jar.providers().isEmpty()).toList();
    for (PluginJar jar : plugins) {
      if (visited.add(jar.path())) {
        JarLoader loader = new JarLoader(jar, neighbours);
        jar.providers().forEach(name -> register(loader, name));
      }
    }
    return !plugins.isEmpty();
  }

  private List<PluginJar> read(List<Path> files) {
    List<PluginJar> jars = new ArrayList<>();
    for (Path file : files) {
      try {
        jars.add(PluginJar.read(file.toRealPath()));
      } catch (IOException e) {
        problems.add("Skipped " + file + ": it is a broken link, or cannot be read.");
      } catch (InvalidInputException e) {
        problems.add(String.valueOf(e.getMessage()));
      }
    }
    return jars;
  }

  private void register(JarLoader loader, String name) {
    String skipped = "Skipped " + name + " in " + loader.jar() + ": ";
    try {
      // A build that copies a plugin's dependencies copies Onsager's own JARs too.
      if (providers.stream()
          .map(Object::getClass)
          .anyMatch(
              type ->
                  type.getName().equals(name)
                      && name.startsWith("org.onsager.")
                      && !(type.getClassLoader() instanceof JarLoader))) {
        return;
      }
      Object service = loader.instantiate(name);
      if (service instanceof Provider<?> provider) {
        rival(provider)
            .ifPresentOrElse(
                rival -> problems.add(skipped + taken(rival)), () -> providers.add(provider));
      } else if (service instanceof LinearAlgebraProvider algebra) {
        algebras.add(algebra);
      } else if (service instanceof DataReader reader) {
        readers.add(reader);
      } else {
        problems.add(skipped + "it does not extend " + Provider.class.getName() + ".");
      }
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      problems.add(skipped + Faults.describe(e));
    }
  }

  private static String taken(Provider<?> rival) {
    String where =
        Plugins.origin(rival).map(jar -> "provided by " + jar).orElse("on the class path");
    return "the %s '%s' is already %s. Rename or remove it."
        .formatted(rival.kind().name(), rival.name(), where);
  }

  private Optional<Provider<?>> rival(Provider<?> provider) {
    String kind = provider.kind().name();
    return providers.stream()
        .filter(other -> other.kind().name().equals(kind) && other.name().equals(provider.name()))
        .filter(other -> !Catalogue.isBuiltIn(other))
        .findFirst();
  }
}
