package org.onsager.app;

import java.nio.file.Path;
import java.util.List;

/**
 * What an experiment found, and where it is written.
 *
 * @param table the rows of every curve, each with its panel, series, method and settings. It has no
 *     failure if the experiment allows unconverged rows.
 */
public record ExperimentResult(SweepResult table, List<Path> files) {
  /** Copies its lists. */
  public ExperimentResult {
    files = List.copyOf(files);
  }
}
