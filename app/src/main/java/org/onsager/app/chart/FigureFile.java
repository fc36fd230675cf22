package org.onsager.app.chart;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.onsager.app.io.OutputFile;
import org.onsager.core.InvalidInputException;

/** Where a figure is saved: as SVG or PNG, by the ending of the file's name. */
public final class FigureFile {
  private final OutputFile file;
  private final boolean png;

  private FigureFile(OutputFile file, boolean png) {
    this.file = file;
    this.png = png;
  }

  /** Checks now that the figure can be saved, so that no work is lost later. */
  public static FigureFile checked(Path path, List<Path> inputs) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    boolean png = name.endsWith(".png");
    if (!png && !name.endsWith(".svg")) {
      throw new InvalidInputException(
          "Cannot write " + path + ": the name of a plot must end in .svg or .png.");
    }
    Optional<String> obstacle = png ? Figure.pngObstacle() : Optional.empty();
    if (obstacle.isPresent()) {
      throw new InvalidInputException("Cannot write " + path + ": " + obstacle.get());
    }
    return new FigureFile(OutputFile.checked(path, inputs), png);
  }

  public void write(Figure figure) {
    if (png) {
      file.writeBytes(figure.png());
    } else {
      file.write(out -> out.write(figure.svg()));
    }
  }
}
