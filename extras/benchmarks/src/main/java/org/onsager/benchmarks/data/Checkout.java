package org.onsager.benchmarks.data;

import java.nio.file.Path;

/** The repository, which the {@code run} script names in a system property. */
public final class Checkout {
  public static final String PROPERTY = "onsager.root";

  private Checkout() {}

  public static Path resolve(String path) {
    return Path.of(System.getProperty(PROPERTY, "")).resolve(path).toAbsolutePath().normalize();
  }
}
