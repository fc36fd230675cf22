package org.onsager.accelerator;

import java.io.File;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * Loads OpenBLAS when it is first asked for, which takes some tenths of a second. A failure is
 * logged once.
 */
final class OpenBlas {
  /**
   * On a thread of its own: an interrupt would close the file that is being unpacked or locked, and
   * the library would be lost to the process for good.
   */
  private static final CompletableFuture<Boolean> AVAILABLE =
      CompletableFuture.supplyAsync(
          OpenBlas::load, work -> new Thread(work, "onsager-loader").start());

  private OpenBlas() {}

  static boolean isAvailable() {
    return AVAILABLE.join();
  }

  private static boolean load() {
    try {
      avoidUnknownHome();
      Loader.load(openblas.class);
      // Its own threads would cut up sums by their number, and so change the bits. The count is
      // global to the process, so it is set once, and each back end has Workers of its own.
      openblas.blas_set_num_threads(1);
      return true;
    } catch (LinkageError | RuntimeException e) {
      System.Logger logger = System.getLogger(OpenBlas.class.getName());
      logger.log(
          System.Logger.Level.WARNING,
          "OpenBLAS did not load, so large problems run more slowly, on ojAlgo and Java loops. It"
              + " needs a build of Onsager for this platform, and a home or temporary folder that"
              + " is writable and may hold programs.");
      logger.log(System.Logger.Level.DEBUG, "Why OpenBLAS did not load:", e);
      return false;
    }
  }

  /**
   * The home of a user with no entry in the password file is "?", and JavaCPP would unpack into a
   * folder of that name wherever the program runs.
   */
  private static void avoidUnknownHome() {
    if (!new File(System.getProperty("user.home", "")).isAbsolute()
        && System.getProperty("org.bytedeco.javacpp.cacheDir") == null) {
      File home = new File(Objects.requireNonNullElse(System.getenv("HOME"), ""));
      File cache =
          home.isAbsolute() && home.canWrite()
              ? new File(home, ".javacpp/cache")
              : new File(System.getProperty("java.io.tmpdir"), ".javacpp-unnamed/cache");
      System.getProperties().putIfAbsent("org.bytedeco.javacpp.cachedir", cache.getPath());
    }
  }
}
