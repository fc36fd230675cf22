package org.onsager.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.app.experiment.ExperimentSpec;
import org.onsager.app.experiment.Findings;
import org.onsager.app.experiment.OutputFolder;
import org.onsager.app.experiment.ResultFile;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.sweep.Progress;
import org.onsager.core.plugin.Catalogue;

/** An experiment file that has been read and checked in full; {@link #run} does the work. */
public final class Experiment {
  private final ExperimentSpec design;
  private final String build;
  private Progress progress = Progress.NONE;

  Experiment(ExperimentSpec design, Catalogue catalogue) {
    this.build =
        Onsager.version() + Plugins.fingerprint(catalogue).map(hash -> "+" + hash).orElse("");
    this.design = design;
  }

  /** Hears of each finished point. */
  public Experiment onProgress(Progress progress) {
    this.progress = progress;
    return this;
  }

  /** Runs into results/NAME, for the file NAME.toml. */
  public ExperimentResult run() {
    return run(Path.of("results", design.name()));
  }

  /**
   * Computes the points that the folder does not hold yet, saving each as it comes, and then writes
   * the figure, the table and the report there.
   */
  public ExperimentResult run(Path folder) {
    OutputFolder output = OutputFolder.checked(folder, design);
    Findings findings;
    try (ResultFile saved = ResultFile.open(output.results(), build)) {
      findings = Findings.gather(design, saved, progress);
    }
    List<Path> files = output.write(findings, Onsager.version());
    List<String> notices = new ArrayList<>(findings.notices());
    notices.addAll(output.notices());
    if (findings.reused() > 0) {
      notices.add(
          "Reused " + findings.reused() + " finished points from " + output.results() + ".");
    }
    List<String> failures = findings.failures();
    if (design.allowsUnconverged()) {
      notices.addAll(failures);
    }
    Optional<String> failure =
        failures.isEmpty() || design.allowsUnconverged()
            ? Optional.empty()
            : Optional.of(
                failures.get(0)
                    + (failures.size() > 1 ? " The report lists the other such curves." : ""));
    return new ExperimentResult(
        new SweepResult(findings.columns(), findings.rows(), notices, failure), files);
  }
}
