package org.onsager.core.plugin;

import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Matrix;

/** The value of a parameter that names a matrix; {@link Context#read} gives its entries. */
public record MatrixFile(String path) {
  /** Knows the file formats, which this module does not. */
  @FunctionalInterface
  public interface Reader {
    /**
     * Reads the whole file.
     *
     * @throws InvalidInputException if it is not a table of finite numbers
     */
    Matrix read(MatrixFile file);
  }
}
