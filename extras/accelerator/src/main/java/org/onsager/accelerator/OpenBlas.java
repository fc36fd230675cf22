package org.onsager.accelerator;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * Loads OpenBLAS when it is first asked for, which takes some tenths of a second. A failure is
 * logged once.
 */
final class OpenBlas {
  private static final boolean AVAILABLE = load();

  private OpenBlas() {}

  static boolean isAvailable() {
    return AVAILABLE;
  }

  private static boolean load() {
    try {
      Loader.load(openblas.class);
      // Its own threads would cut up sums by their number, and so change the bits.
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
}
