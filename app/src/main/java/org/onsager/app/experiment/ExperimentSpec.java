package org.onsager.app.experiment;

import java.nio.file.Path;
import java.util.List;
import org.onsager.app.chart.Axis;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.Projection;

/**
 * A checked experiment.
 *
 * @param inputs every file that it reads, itself included
 * @param source the text of the file
 * @param allowsUnconverged whether rows without an answer are part of what it shows
 */
public record ExperimentSpec(
    Path file,
    List<Path> inputs,
    String source,
    String title,
    String description,
    boolean allowsUnconverged,
    List<Plot> plots) {
  /** A panel, before it has data. */
  public record Plot(String title, Projection projection, Axis x, Axis y, List<Entry> entries) {}

  /** A series, before it has data. */
  public record Entry(String label, List<Curve> curves) {}

  /** The file's name without its ending, after which the results are named. */
  public String name() {
    return nameOf(file);
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=[^.])\\.toml$", "");
  }

  List<Curve> curves() {
    return plots.stream()
        .flatMap(plot -> plot.entries().stream())
        .flatMap(entry -> entry.curves().stream())
        .toList();
  }
}
