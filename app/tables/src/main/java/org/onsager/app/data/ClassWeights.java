package org.onsager.app.data;

import java.util.Locale;

/** How the classes of a target are weighed against each other. */
public enum ClassWeights {
  /** Each row keeps its own weight. */
  NONE,
  /** Each class has the same total weight. */
  BALANCED;

  /** As the command line writes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
