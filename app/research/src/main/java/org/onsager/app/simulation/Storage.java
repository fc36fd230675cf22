package org.onsager.app.simulation;

import java.util.Locale;

/** How a trial holds its matrix. */
public enum Storage {
  /** Chosen by the size, the solver and the problem's conditioning. */
  AUTOMATIC,
  /** Every entry is drawn. */
  EXPLICIT,
  /** Only the products that the solver asks for are drawn. */
  MATRIX_FREE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
