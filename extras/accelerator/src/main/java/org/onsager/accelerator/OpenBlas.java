package org.onsager.accelerator;

import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/** Loads OpenBLAS when it is first asked for, which takes some tenths of a second. */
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
      // The back end carries on without it, and its description says so.
      return false;
    }
  }
}
