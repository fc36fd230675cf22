package org.onsager.app.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.onsager.app.chart.Axis;
import org.onsager.app.curve.Curve;
import org.onsager.app.curve.Projection;

/**
 * A checked experiment.
 *
 * @param inputs every file that it reads, itself included
 * @param source the text of the file
 * @param caption empty for one that explains the marks
 * @param allowsUnconverged whether rows without an answer are part of what it shows
 */
public record ExperimentSpec(
    Path file,
    List<Path> inputs,
    String source,
    String title,
    Optional<String> caption,
    String description,
    boolean allowsUnconverged,
    List<Plot> plots) {
  /** A panel, before it has data. The title names its rows, and the heading is drawn. */
  public record Plot(
      String title, String heading, Projection projection, Axis x, Axis y, List<Entry> entries) {}

  /** A series, before it has data. The label names its rows, and the legend is drawn. */
  public record Entry(String label, String legend, List<Curve> curves) {}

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
