package org.onsager.app.read;

import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/** A row of data, counted from 1 without header or blank lines, and the line on which it starts. */
record Place(DataFile file, long row, long line) {
  InvalidInputException error(Message problem) {
    return new InvalidInputException(problem.within(this, ": "));
  }

  InvalidInputException error(String template, Object... values) {
    return error(Message.format(template, values));
  }

  InvalidInputException errorIn(String column, Message problem) {
    return new InvalidInputException(problem.within(this, ", column '", column, "': "));
  }

  String inFile() {
    return "row " + row + (line == row ? "" : " (line " + line + ")");
  }

  @Override
  public String toString() {
    return file + ", " + inFile();
  }
}
