package org.onsager.app.chart;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.io.OutputFile;
import org.onsager.core.InvalidInputException;

/** Where a figure is saved: as SVG, PDF or PNG, by the ending of the file's name. */
public final class FigureFile {
  private final OutputFile file;
  private final String ending;

  private FigureFile(OutputFile file, String ending) {
    this.file = file;
    this.ending = ending;
  }

  /** Checks now that the figure can be saved, so that no work is lost later. */
  public static FigureFile checked(Path path, List<Path> inputs) {
    String ending =
        Stream.of(".svg", ".pdf", ".png")
            .filter(path.toString().toLowerCase(Locale.ROOT)::endsWith)
            .findFirst()
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "Cannot write %s: the name of a plot must end in .svg, .pdf or .png.",
                        path));
    Optional<String> obstacle = ending.equals(".svg") ? Optional.empty() : Figure.pngObstacle();
    if (obstacle.isPresent()) {
      throw InvalidInputException.of("Cannot write %s: %s", path, obstacle.get());
    }
    return new FigureFile(OutputFile.checked(path, inputs), ending);
  }

  public void write(Figure figure) {
    switch (ending) {
      case ".png" -> file.writeBytes(figure.png());
      case ".pdf" -> file.writeBytes(figure.pdf());
      default -> file.write(out -> out.write(figure.svg()));
    }
  }
}
