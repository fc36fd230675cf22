package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.spectral.HatSpectrum;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.solver.Penalty;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Risk;

/** A {@link TrainingSet} whose rows are in memory, under a scalar loss or a joint one. */
sealed interface LocalSet extends TrainingSet permits RowSet, JointSet {
  /** On their original scale, with positive weights that sum to 1. */
  Samples rows();

  Standardization standardization();

  Penalty penalty(Regularizer shape);

  /** Scores links, by output, for some of these rows, which may repeat. The weights sum to 1. */
  Function<double[][], Risk> scorer(
      Metric metric, int[] indices, double[] weights, double[] counts, Optional<int[]> groups);

  /** These rows' links under some coefficients, by output and with the offsets. */
  double[][] links(double[] coefficients);

  /** At a converged fit under a smooth loss. */
  HatSpectrum hatSpectrum(Regularizer penalty, Fit fit);

  /** Refuses a metric that does not suit the loss. */
  SingleRows singleRows(Regularizer penalty, Metric metric, Shortcuts shortcuts);

  /** For each output, or for none; see {@link Design#standardErrors}. */
  List<StandardErrors> standardErrors(
      Regularizer penalty, Fit fit, Samples given, Optional<Errors> kind);

  /** See {@link Design#isIllConditioned}. */
  boolean isIllConditioned(Regularizer penalty, double lambda);
}
