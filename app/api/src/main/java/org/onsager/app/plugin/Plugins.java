package org.onsager.app.plugin;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.data.DataReader;
import org.onsager.app.io.FileErrors;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebraProvider;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;

/**
 * The built-in plugins, and those of some JARs. Loading a JAR runs its code with the rights of this
 * process.
 *
 * <pre>{@code
 * Plugins plugins = Plugins.load(Path.of("my-plugin.jar")).orThrow();
 * Onsager onsager = Onsager.create(new OnsagerModule().withPlugins(plugins));
 * }</pre>
 */
public final class Plugins {
  private static final String VARIABLE = "ONSAGER_PLUGINS";

  private final Catalogue catalogue;
  private final List<LinearAlgebraProvider> algebras;
  private final DataReader reader;
  private final List<String> problems;

  private Plugins(Discovery found) {
    catalogue = new Catalogue(found.providers);
    algebras = List.copyOf(found.algebras);
    reader = new Readers(List.copyOf(found.readers));
    problems = List.copyOf(found.problems);
  }

  /**
   * What is on the class or module path, and then in these JARs and folders. A plugin takes the
   * place of a built-in of its name, and of two plugins the first stays.
   *
   * @throws InvalidInputException if a place does not exist; any other fault goes to {@link
   *     #problems}
   */
  public static Plugins load(Path... places) {
    return load(List.of(places), "", "");
  }

  /**
   * What the command line loads: these places, then those in the variable ONSAGER_PLUGINS, then the
   * folder plugins under the system property onsager.home.
   */
  public static Plugins loadWithInstalled(Path... places) {
    return load(
        List.of(places),
        Objects.requireNonNullElse(System.getenv(VARIABLE), ""),
        System.getProperty("onsager.home", ""));
  }

  /** These places, and then those in a list that is written as ONSAGER_PLUGINS is. */
  public static Plugins loadWithListed(String list, Path... places) {
    return load(List.of(places), list, "");
  }

  static Plugins load(List<Path> places, String variable, String home) {
    Discovery found = new Discovery(Catalogue.load());
    places.forEach(found::addNamed);
    found.addList(VARIABLE, variable);
    if (!home.isBlank() && Files.isDirectory(Path.of(home, "plugins"))) {
      found.add(Path.of(home, "plugins"));
    }
    return new Plugins(found);
  }

  /** Every plugin that was loaded, built-in or not, by kind and name. */
  public Catalogue catalogue() {
    return catalogue;
  }

  /** The back ends that the JARs offer. */
  public List<LinearAlgebraProvider> algebras() {
    return algebras;
  }

  /** Asks the readers that the JARs offer, in their order. */
  public DataReader reader() {
    return reader;
  }

  /** One message for each JAR or provider that was skipped. */
  public List<String> problems() {
    return problems;
  }

  /** Returns this if nothing was skipped, and otherwise throws {@link InvalidInputException}. */
  public Plugins orThrow() {
    if (!problems.isEmpty()) {
      throw new InvalidInputException(String.join(" ", problems));
    }
    return this;
  }

  /** The JAR that a provider was loaded from; empty for one on the class or module path. */
  public static Optional<Path> origin(Provider<?> provider) {
    return JarLoader.of(provider).map(JarLoader::jar);
  }

  /** For each JAR that was loaded, its file and then those of its dependencies. */
  public List<List<Path>> files() {
    return Stream.<Object>concat(catalogue.providers().stream(), algebras.stream())
        .flatMap(service -> JarLoader.of(service).stream())
        .distinct()
        .map(JarLoader::files)
        .toList();
  }

  /** A message that names the JAR, if the failure arose in the code of a loaded one. */
  public static Optional<String> blame(Throwable failure) {
    return Faults.blame(failure);
  }

  /**
   * A hash of the bytes of the JARs behind a catalogue and of their dependencies, wherever they
   * lie; empty if there are none.
   */
  public static Optional<String> fingerprint(Catalogue catalogue) {
    List<String> hashes =
        catalogue.providers().stream()
            .flatMap(provider -> JarLoader.of(provider).stream())
            .flatMap(loader -> loader.files().stream())
            .distinct()
            .map(Plugins::hash)
            .toList();
    return hashes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Hashing.sha256()
                .hashUnencodedChars(String.join("", hashes))
                .toString()
                .substring(0, 16));
  }

  private static String hash(Path file) {
    try {
      return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }
}
