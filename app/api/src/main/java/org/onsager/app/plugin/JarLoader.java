package org.onsager.app.plugin;

import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.plugin.Provider;

/**
 * The classes of one plugin JAR and its dependencies. They come before the application's own, so a
 * plugin may bring another version of a library that Onsager uses; only the types that the two
 * exchange are shared.
 *
 * <p>A modular JAR is loaded in the same way. A module layer would need Onsager itself to be on the
 * module path, and would refuse a default package or one that two JARs share.
 */
final class JarLoader extends URLClassLoader {
  /** Starts the loader's name, which every frame of a stack trace carries. */
  static final String PREFIX = "plugin ";

  private static final List<String> SHARED =
      List.of("java.", "javax.", "jdk.", "org.onsager.", "org.ojalgo.");

  static {
    registerAsParallelCapable();
  }

  private final Path jar;
  private final List<Path> files;

  JarLoader(PluginJar jar, List<Path> neighbours) {
    super(PREFIX + jar.path(), new URL[0], Provider.class.getClassLoader());
    this.jar = jar.path();
    this.files =
        Stream.of(List.of(jar.path()), jar.classPath(), neighbours)
            .flatMap(List::stream)
            .distinct()
            .toList();
    for (Path file : files) {
      try {
        addURL(file.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The one that defined the object's class, if one did. */
  static Optional<JarLoader> of(Object object) {
    return object.getClass().getClassLoader() instanceof JarLoader loader
        ? Optional.of(loader)
        : Optional.empty();
  }

  Path jar() {
    return jar;
  }

  /** The JAR, and then its dependencies. */
  List<Path> files() {
    return files;
  }

  /** Builds a provider as a service loader would: by a static provider(), else its constructor. */
  Object instantiate(String name) throws ReflectiveOperationException {
    Class<?> type = Class.forName(name, true, this);
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals("provider")
          && method.getParameterCount() == 0
          && Modifier.isStatic(method.getModifiers())
          && Modifier.isPublic(method.getModifiers())) {
        return Objects.requireNonNull(method.invoke(null), "provider() returned null");
      }
    }
    return type.getConstructor().newInstance();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (SHARED.stream().noneMatch(name::startsWith)) {
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
          return loaded;
        }
        if (findResource(name.replace('.', '/') + ".class") != null) {
          return findClass(name);
        }
      }
    }
    return super.loadClass(name, resolve);
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }
}
