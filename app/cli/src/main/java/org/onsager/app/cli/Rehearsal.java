package org.onsager.app.cli;

import java.io.Writer;
import java.nio.file.Path;

/**
 * Runs the usual commands once on the example data, so that the launcher can archive the classes
 * that they load.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** The arguments are the folder of example data and an empty folder to write into. */
  public static void main(String[] folders) {
    String diabetes = Path.of(folders[0], "diabetes.csv").toString();
    String wdbc = Path.of(folders[0], "wdbc.csv").toString();
    String model = Path.of(folders[1], "model.json").toString();
    String report = Path.of(folders[1], "report.html").toString();
    String[][] commands = {
      {"--help"},
      {"fit", diabetes, "--target", "y", "--model", model, "--report", report},
      {"predict", model, diabetes, "--interval", "0.9", "--explain", "--format", "csv"},
      {"evaluate", model, diabetes},
      {"drift", model, diabetes},
      {"show", model},
      {"predict", model, diabetes},
      {"predict", model, diabetes, "--format", "json"},
      {"fit", wdbc, "--target", "benign", "--model", model, "--report", report},
      {"predict", model, wdbc},
      {"fit", diabetes, "--target", "y", "--additive", "--model", model, "--report", report},
      {"show", model, "--table"},
      {"fit", wdbc, "--target", "benign", "--lambda", "0.01", "--test", wdbc, "--format", "json"},
      {"fit", wdbc, "--target", "benign", "--penalty", "lasso", "--tune", "cv", "--folds", "2"},
      {"theory", "--loss", "logistic", "--lambda", "0.1", "--alpha", "2"}
    };
    for (String[] command : commands) {
      int code = Main.run(Writer.nullWriter(), Writer.nullWriter(), command);
      if (code != 0) {
        throw new IllegalStateException(String.join(" ", command) + " exited with " + code + ".");
      }
    }
  }
}
