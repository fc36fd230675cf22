package org.onsager.app;

import java.nio.file.Path;
import java.util.List;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.OutputFile;
import org.onsager.app.model.Drifts;
import org.onsager.app.report.DriftPage;
import org.onsager.app.result.Drift;

/** New rows beside a model's training rows, and their HTML page. */
public final class DriftReport {
  private final Drifts drifts;
  private final Path data;
  private final Wiring wiring;

  DriftReport(Drifts drifts, Path data, Wiring wiring) {
    this.drifts = drifts;
    this.data = data;
    this.wiring = wiring;
  }

  /** Each input and the prediction, from the largest change down. */
  public List<Drift> inputs() {
    return drifts.inputs();
  }

  /** What the user may need to act on, as sentences. */
  public List<String> notices() {
    return wiring.texts(drifts.notices());
  }

  /** The text of a page that needs no other file, no script and no network. */
  public String html() {
    return DriftPage.html(drifts, String.valueOf(data.getFileName()), wiring.style());
  }

  /** Writes the page whole or not at all, and never over the file that was read. */
  public void save(Path file) {
    OutputFile.checked(file, List.of(data)).write(writer -> writer.write(html()));
  }
}
