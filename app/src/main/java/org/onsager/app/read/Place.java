package org.onsager.app.read;

import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;

/** A row of data, counted from 1 without header or blank lines, and the line on which it starts. */
record Place(DataFile file, long row, long line) {
  InvalidInputException error(String problem) {
    return new InvalidInputException(this + ": " + problem);
  }

  InvalidInputException error(String column, String problem) {
    return new InvalidInputException(this + ", column '" + column + "': " + problem);
  }

  @Override
  public String toString() {
    return file + ", row " + row + (line == row ? "" : " (line " + line + ")");
  }
}
