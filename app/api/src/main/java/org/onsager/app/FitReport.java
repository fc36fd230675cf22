package org.onsager.app;

import java.nio.file.Path;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.OutputFile;
import org.onsager.app.report.FitPage;

/** A fit as one HTML page that needs no other file, no script and no network. */
public final class FitReport {
  private final FitOutcome outcome;
  private final Model model;
  private final Wiring wiring;

  FitReport(FitOutcome outcome, Model model, Wiring wiring) {
    this.outcome = outcome;
    this.model = model;
    this.wiring = wiring;
  }

  /** Writes the page whole or not at all, and never over the training or test file. */
  public void save(Path file) {
    OutputFile.checked(file, outcome.request().inputFiles()).write(writer -> writer.write(html()));
  }

  /** The text of the page. */
  public String html() {
    return new FitPage(wiring.style(), wiring.context().algebra())
        .html(outcome, model.description());
  }
}
