package org.onsager.app.experiment;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.Figure;
import org.onsager.app.curve.Curve;
import org.onsager.app.io.Cells;
import org.onsager.app.io.CsvRowWriter;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.OutputFile;
import org.onsager.app.io.Outputs;
import org.onsager.app.io.RowWriter;
import org.onsager.app.report.HtmlReport;
import org.onsager.core.InvalidInputException;

/** The files of one experiment, all named after it. */
public final class OutputFolder {
  private final Path folder;
  private final ExperimentSpec design;
  private final Optional<String> pngObstacle = Figure.pngObstacle();

  private OutputFolder(Path folder, ExperimentSpec design) {
    this.folder = folder;
    this.design = design;
  }

  /** Makes the folder, and checks now that every file in it can be written. */
  public static OutputFolder checked(Path folder, ExperimentSpec design) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(OutputFile.followLinks(folder));
      }
    } catch (FileAlreadyExistsException e) {
      throw new InvalidInputException(
          "Cannot write to " + folder + ": " + e.getFile() + " is a file. Name a folder.", e);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
    OutputFolder output = new OutputFolder(folder, design);
    List.of("jsonl", "csv", "svg", "pdf", "png", "html").forEach(output::file);
    return output;
  }

  /** Where finished points are kept. */
  public Path results() {
    return path("jsonl");
  }

  public List<String> notices() {
    return pngObstacle
        .map(
            reason ->
                "Wrote no PNG or PDF. " + reason + " Then run again: no point is computed twice.")
        .stream()
        .toList();
  }

  /** Writes the table, the pictures and the report, all or none, and returns their paths. */
  public List<Path> write(Findings findings, String release) {
    List<String> columns = findings.columns();
    Outputs files = new Outputs();
    files.add(
        file("csv"),
        out -> {
          RowWriter csv = new CsvRowWriter(out, columns);
          findings.rows().forEach(row -> csv.write(Cells.under(columns, row.cells())));
          csv.finish();
        });
    Figure figure = findings.figure().lettered();
    files.add(file("svg"), out -> out.write(figure.svg()));
    files.add(file("html"), out -> out.write(report(findings, release).html()));
    if (pngObstacle.isEmpty()) {
      files.addBytes(file("png"), figure.png());
      files.addBytes(file("pdf"), figure.pdf());
    }
    files.write();
    return Stream.of("svg", "png", "csv", "html", "pdf")
        .filter(ending -> pngObstacle.isEmpty() || !List.of("png", "pdf").contains(ending))
        .map(this::path)
        .toList();
  }

  private HtmlReport report(Findings findings, String release) {
    Figure figure = findings.figure();
    HtmlReport report =
        new HtmlReport(design.title())
            .paragraph(design.description())
            .figure(new Figure("", figure.caption(), figure.panels(), true));
    findings.failures().forEach(report::notice);
    findings.notices().forEach(report::notice);
    report.heading("Numbers");
    for (Findings.Part part : findings.parts()) {
      Curve.Outline outline = part.computed().outline();
      List<List<@Nullable Object>> rows = new ArrayList<>();
      part.computed().rows().forEach(row -> rows.add(Cells.under(outline.columns(), row.cells())));
      report.folded(
          part.name() + outline.method(),
          inner -> inner.paragraph(outline.settings()).table(outline.columns(), rows));
    }
    return report
        .heading("The experiment")
        .listing(design.source())
        .paragraph("Computed by Onsager " + release + ".");
  }

  private Path path(String ending) {
    return folder.resolve(design.name() + "." + ending);
  }

  private OutputFile file(String ending) {
    return OutputFile.checked(path(ending), design.inputs());
  }
}
