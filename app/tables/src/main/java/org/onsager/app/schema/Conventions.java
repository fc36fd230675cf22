package org.onsager.app.schema;

import java.util.List;
import java.util.Optional;
import org.onsager.app.data.DataFile;

/**
 * What was said of the training file that holds for other files too.
 *
 * @param na the cells that mean "missing", if not the usual ones
 * @param headless present if the file had no header
 */
public record Conventions(Optional<List<String>> na, Optional<Headless> headless) {
  public static final Conventions USUAL = new Conventions(Optional.empty(), Optional.empty());

  /** How many columns a file without a header had, and which was the target, counted from 1. */
  public record Headless(int columns, int target) {}

  /** The file under these conventions, but for those that it has of its own. */
  public DataFile applyTo(DataFile file) {
    DataFile headed =
        headless.isPresent() && file.header().isEmpty() ? file.withHeader(false) : file;
    return na.isPresent() && file.na().isEmpty()
        ? headed.withNa(na.get().toArray(String[]::new))
        : headed;
  }
}
