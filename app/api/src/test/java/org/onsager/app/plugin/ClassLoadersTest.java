package org.onsager.app.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.app.Onsager;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Provider;

/** Plugins are found whatever the thread's context loader. */
class ClassLoadersTest {
  private static final ClassLoader OWN = Catalogue.class.getClassLoader();

  /** The back end's class, and every plugin. */
  private static List<String> found() {
    Onsager onsager = Onsager.create();
    return Stream.concat(
            Stream.of(onsager.algebra().getClass().getName()),
            onsager.catalogue().providers().stream().map(Provider::name))
        .toList();
  }

  private static <T> T under(ClassLoader context, Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setContextClassLoader(context);
    thread.start();
    return task.get();
  }

  /** As on the common pool of a container, whose application holds Onsager. */
  @Test
  void theContextLoaderNeedNotSeeOnsager() throws Exception {
    assertThat(found()).contains("lasso");
    assertThat(under(ClassLoader.getPlatformClassLoader(), ClassLoadersTest::found))
        .isEqualTo(found());
    assertThat(under(null, ClassLoadersTest::found)).isEqualTo(found());
  }

  @Test
  void anotherCopyOfOnsagerIsIgnored() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader copy =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      assertThat(under(copy, ClassLoadersTest::found)).isEqualTo(found());
    }
  }

  @Test
  void aPluginThatOnlyTheContextLoaderSeesIsFound(@TempDir Path folder) throws Exception {
    Path jar =
        JarBuilder.compile(folder, JarBuilder.penalty("", "Below", "below", "2", ""))
            .plain("Below")
            .write(folder.resolve("below.jar"));
    try (URLClassLoader application = new URLClassLoader(new URL[] {jar.toUri().toURL()}, OWN)) {
      assertThat(under(application, ClassLoadersTest::found))
          .containsAll(found())
          .contains("below")
          .hasSize(found().size() + 1);
    }
  }
}
